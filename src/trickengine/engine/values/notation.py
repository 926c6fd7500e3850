"""Reading action text, with the words that one game knows."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, Final, final, get_args

import attrs

from trickengine.cards.card import STANDARD, Card, Pack
from trickengine.cards.cardset import CardSet, from_mask, mask_of
from trickengine.cards.masks import added, all_copies, has_copies, size_of
from trickengine.engine.errors import IllegalActionError, NotationError, printable, quote
from trickengine.engine.values.action_fields import PACK_IN_USE, check_fields, members, words_in
from trickengine.engine.values.actions import (
    Action,
    Deal,
    Discard,
    End,
    Give,
    Pass,
    Play,
    cards_named,
    has_usual_notation,
)
from trickengine.engine.values.additions import with_additions
from trickengine.engine.values.caching import per_class
from trickengine.engine.values.refusals import invalid_deal

_SHARED: Final[dict[str, Any]] = {kind.verb: kind for kind in (Discard, End, Give, Pass, Play)}
_MOST_REMEMBERED: Final = 2048
_LONGEST_REMEMBERED: Final = 40
_LONGEST_QUOTED: Final = 80


@final
class Vocabulary:
    """A game's kinds of action, event and facts, taken from its type arguments to ``Rules``."""

    def __init__(self, game: Any, action: Any, event: Any, facts: Any, own_facts: Any) -> None:
        self.game: Final[str] = game.__name__
        self._game: Final = game
        self._pack: Pack | None = None
        self.action: Final = action
        self.event: Final = event
        self.facts: Final = facts
        # The class that the game's own code builds, if a subclass of the game adds facts.
        self.base_facts: Final[Any] = None if facts is own_facts else own_facts
        self.verbs: Final[dict[str, Any]] = {kind.verb: kind for kind in members(action)}
        # The shared verbs are actions in any game, if never legal ones in some.
        self._readable: Final[dict[str, Any]] = {**_SHARED, **self.verbs}
        self._synonyms: Final[dict[str, str]] = {
            other.upper(): usual.upper()
            for kind in members(action)
            for other, usual in kind.synonyms
        }
        self._known: Final[dict[str, Action]] = {}

    def pack(self) -> Pack:
        """The pack by which the game's text is read: that of its default options."""
        pack = self._pack
        if pack is None:
            pack = self._pack = _pack_of(self._game)
        return pack

    def check(self) -> None:
        """Raise ``TypeError`` for a kind of action that could be saved but not loaded again."""
        for kind in members(self.action):
            words = kind.verb.split(" ")
            if len(words) > 2 or words != [word.lower() for word in words_in(kind.verb)]:
                raise TypeError(f"{kind.__name__}.verb must be one or two words in lower case.")
            twin = Deal if words[0] == Deal.verb else self.verbs[kind.verb]
            if twin is not kind:
                raise TypeError(f"{kind.__name__} and {twin.__name__} have the same verb.")
            if kind is not Deal and has_usual_notation(kind):
                check_fields(kind)

    def spell(self, action: object) -> str:
        """The text of one of this game's actions, or the text that was given."""
        if isinstance(action, str):
            return action
        if type(action) not in self._readable.values():
            raise NotationError(f"{quote(action)} is not an action of {self.game}, nor text.")
        return text_of(action)

    def read(self, text: str, players: int, pack: int) -> Action:
        """The action that this text spells, at a table with these seats and this pack."""
        known = self._known.get(text)
        if known is not None:
            return known
        before = PACK_IN_USE.set(self.pack())
        try:
            return self._parse(text, players, pack)
        except NotationError as error:
            error.details = {"text": printable(text[:_LONGEST_QUOTED])}
            raise
        finally:
            PACK_IN_USE.reset(before)

    def _parse(self, text: str, players: int, pack: int) -> Action:
        words = words_in(text)
        if words and words[0] == "DEAL":
            return _read_deal(words[1:], players, pack, self.pack())
        usual = self._synonyms.get(" ".join(words))
        if usual is not None:
            words = usual.split()
        for length in (2, 1):
            kind = self._readable.get(" ".join(words[:length]).lower())
            if kind is not None:
                action: Action = kind.parse(words[length:])
                if has_copies(mask_of(cards_named(action)) & ~pack):
                    raise NotationError(f"{quote(' '.join(words[length:]))} names a card twice.")
                return action
        raise self.unknown(text)

    def unknown(self, text: str) -> NotationError:
        """The error for text that spells none of this game's actions."""
        return NotationError(
            f"{quote(text)} is not an action of {self.game}, which has: {', '.join(self.verbs)}."
        )

    def remember(self, text: str, action: Action) -> None:
        """Have this text read as the very object that the game lists, which is quick to find."""
        if len(text) <= _LONGEST_REMEMBERED:
            if len(self._known) >= _MOST_REMEMBERED:
                self._known.clear()
            self._known[text] = action


def text_of(action: object) -> str:
    """The notation of an action that was built elsewhere, whatever its fields hold."""
    try:
        return str(action)
    except (TypeError, AttributeError):
        raise NotationError(f"{quote(action)} has a field of the wrong type.") from None


def _read_deal(words: list[str], players: int, cards: int, pack: Pack) -> Deal:
    hands: list[CardSet] = []
    group: list[Card] = []
    dealt = 0
    in_group = 0
    for word in words:
        if word == "/":
            hands.append(from_mask(in_group, pack))
            group = []
            in_group = 0
            continue
        card = pack.card(word)
        dealt = deal_card(dealt, card, cards)
        in_group = added(in_group, card.bit)
        group.append(card)
    if not dealt:
        raise NotationError("'deal' must be followed by the hands, with '/' between them.")
    if len(hands) > players:
        # Spelled again, the last of these hands would read as the undealt cards.
        raise wrong_hand_count(len(hands), players)
    if len(hands) == players:
        return Deal(tuple(hands), tuple(group))
    hands.append(from_mask(in_group, pack))
    return Deal(tuple(hands))


def deal_card(dealt: int, card: Card, pack: int) -> int:
    """The cards dealt so far and one more. Refuses a further copy that the pack does not have."""
    bit = card.bit
    if not dealt & bit:
        return dealt | bit
    more = added(dealt, bit)
    if (more ^ dealt) & pack:
        return more
    copies = size_of(all_copies(bit, more))
    if copies == 2:
        raise dealt_twice(card)
    if copies == 3:
        raise invalid_deal("dealt_three_times", "{card} is dealt three times.", card=card)
    sentence = "{card} is dealt {count} times."
    raise invalid_deal("dealt_too_often", sentence, card=card, count=copies)


def wrong_hand_count(count: int, players: int) -> IllegalActionError:
    """The refusal of a deal with too many hands, or too few."""
    sentence = "A deal has {players} hands and then any undealt cards, not {count}."
    return invalid_deal("hand_count", sentence, players=players, count=count)


def dealt_twice(card: Card) -> IllegalActionError:
    """The refusal of a deal that holds a card twice."""
    return invalid_deal("dealt_twice", "{card} is dealt twice.", card=card)


def _pack_of(game: Any) -> Pack:
    cards = game.pack
    if not isinstance(cards, CardSet):
        has_defaults = all(f.default is not attrs.NOTHING for f in attrs.fields(game) if f.init)
        with suppress(NotImplementedError):
            cards = game().pack if has_defaults else None
    return cards.origin if isinstance(cards, CardSet) else STANDARD


def _vocabulary(game: Any) -> Vocabulary:
    for cls in game.__mro__:
        for base in cls.__dict__.get("__orig_bases__", ()):
            arguments = get_args(base)
            if len(arguments) == 3 and Deal in members(arguments[0]):
                types = with_additions(game, *arguments) if getattr(game, "adds", ()) else arguments
                return Vocabulary(game, types[0], types[1], types[2], arguments[2])
    raise TypeError(
        f"{game.__name__} must derive from Rules[Actions, Events, Facts], "
        "with Deal among its actions."
    )


vocabulary: Final = per_class(_vocabulary)
