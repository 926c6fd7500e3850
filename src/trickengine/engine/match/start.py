"""The start of a game: its rules, and the checked arguments of ``new_game``."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Final, final

import attrs

from trickengine.cards.card import MOST_CARDS
from trickengine.cards.cardset import CardSet, mask_of
from trickengine.cards.masks import labelled
from trickengine.engine.errors import OptionError, quote
from trickengine.engine.hand.card_moves import MOST_SEATS
from trickengine.engine.hand.deals import first_dealer
from trickengine.engine.values.notation import Vocabulary, vocabulary
from trickengine.engine.values.numbers import LARGEST, whole_number
from trickengine.engine.values.sides import Sides, as_sides

if TYPE_CHECKING:
    from trickengine.engine.game.rules import Rules

RECORDED: Final = "recorded"
"""How a seed starts that a reader made up. Release 1.1 gave every record this very seed."""


@final
class Setting:
    """What follows from the rules alone. Raises ``TypeError`` if they are not fit to start."""

    def __init__(self, rules: Rules) -> None:
        self.rules: Final = rules
        self.words: Final[Vocabulary] = vocabulary(type(rules))
        cards = _pack(rules, self.words)
        self.cards: Final = cards
        self.pack: Final = mask_of(cards)
        self.has_jokers: Final = self.pack & cards.origin.jokers != 0
        self.bits: Final = list(labelled(tuple([card.bit for card in cards])))
        self.players: Final = _players(rules)
        self.sides: Final = _sides(rules, self.players)
        self.has_actions_out_of_turn: Final[bool] = rules.has_actions_out_of_turn
        self.has_house_rules: Final[bool] = rules.has_house_rules
        self.derives_facts: Final[bool] = rules.derives_facts
        self.seats: Final = tuple(range(self.players))
        self.zeros: Final[tuple[int, ...]] = (0,) * self.players
        _check_facts(self.words.facts)
        # Added facts are on the table from the deal on, as the game itself knows nothing of them.
        self.first_facts: Final[Any] = self.words.base_facts and self.words.facts()
        self.starts_over: Final = bool(rules.is_over(self.zeros, 0))


def _pack(rules: Any, words: Vocabulary) -> CardSet:
    cards, name = rules.pack, f"{words.game}.pack"
    if not isinstance(cards, CardSet):
        raise TypeError(f"{name} must be a CardSet, not {quote(cards)}.")
    if len(cards) > MOST_CARDS:
        raise TypeError(f"{name} has {len(cards)} cards, but a pack has at most {MOST_CARDS}.")
    if cards.origin is not words.pack():
        raise TypeError(
            f"{name} must have the cards of one define_pack under all options, "
            "and every option needs a default."
        )
    return cards


def _players(rules: Any) -> int:
    players = whole_number(rules.players)
    if players is None or not 1 <= players <= MOST_SEATS:
        raise TypeError(
            f"{type(rules).__name__}.players must be from 1 to {MOST_SEATS}, "
            f"not {quote(rules.players)}."
        )
    return players


def _sides(rules: Rules, players: int) -> Sides | None:
    given: Any = rules.sides
    sides = None if given is None else as_sides(given)
    if sides is not None and sorted([seat for side in sides for seat in side]) != [*range(players)]:
        raise TypeError(
            f"{type(rules).__name__} has {players} players, "
            f"so its sides must name each of those seats once, unlike {sides}."
        )
    return sides


def _check_facts(facts: Any) -> None:
    for field in attrs.fields(facts) if attrs.has(facts) else ():
        if field.default is attrs.NOTHING:
            raise TypeError(
                f"{facts.__name__}.{field.name} needs a default, which holds before the first deal."
            )


# Programs tend to start game after game under the same rules.
_LATEST: Final[list[Setting | None]] = [None]


def _setting(rules: Rules) -> Setting:
    setting = _LATEST[0]
    if setting is None or setting.rules is not rules:
        setting = Setting(rules)
        _LATEST[0] = setting
    return setting


@final
class Start:
    """All that a game is, apart from its actions."""

    __slots__ = ("carried", "dealer", "hands_scored", "rules", "scores", "seed", "setting")

    def __init__(
        self,
        rules: Rules,
        seed: object,
        dealer: object,
        scores: object,
        hands_scored: object,
        carried: object,
    ) -> None:
        setting = _setting(rules)
        players = setting.players
        text = seed_text(seed)
        self.rules: Final = rules
        self.setting: Final = setting
        self.seed: Final = text
        self.dealer: Final = (
            first_dealer(text, players) if dealer is None else _dealer(dealer, players)
        )
        self.scores: Final[tuple[int, ...]] = (
            setting.zeros if scores is None else _scores(scores, players, setting.sides)
        )
        self.hands_scored: Final = _hands_scored(hands_scored)
        self.carried: Final[Any] = None if carried is None else _carried(carried, setting)
        is_fresh = scores is None and not self.hands_scored
        if setting.starts_over if is_fresh else rules.is_over(self.scores, self.hands_scored):
            raise OptionError(
                f"The game would already be over with scores {self.scores} "
                f"and hands_scored {self.hands_scored}.",
                options=("scores", "hands_scored"),
            )
        if carried is not None and rules.is_over_with(self.hands_scored, self.carried):
            raise OptionError(
                f"The game would already be over with hands_scored {self.hands_scored} "
                "and the facts that are carried.",
                options=("carried", "hands_scored"),
            )

    def identity(self) -> tuple[object, ...]:
        """What tells this start from any other. Two readings of a record are the same game."""
        seed = RECORDED if self.seed.startswith(RECORDED) else self.seed
        return self.rules, seed, self.dealer, self.scores, self.hands_scored, self.carried


def recorded_seed() -> str:
    """A seed for a record that has none, which is as hard to guess as a new game's."""
    return RECORDED + seed_text(None)


def seed_text(seed: object) -> str:
    """A seed as text, so that ``7`` is ``"7"``. ``None`` gives 128 random bits."""
    if type(seed) is int and 0 <= seed < LARGEST:
        return str(seed)
    if seed is None:
        return os.urandom(16).hex()
    if isinstance(seed, str):
        return seed
    number = whole_number(seed)
    if number is None or number.bit_length() > 4096:
        raise OptionError(
            f"seed must be a whole number or a string, not {quote(seed)}.", options=["seed"]
        )
    return str(number)


def _dealer(dealer: object, players: int) -> int:
    seat = whole_number(dealer)
    if seat is None or not 0 <= seat < players:
        raise OptionError(
            f"dealer must be a seat from 0 to {players - 1}, not {quote(dealer)}.",
            options=["dealer"],
        )
    return seat


def _scores(scores: Any, players: int, sides: Sides | None) -> tuple[int, ...]:
    checked: list[int] = []
    if isinstance(scores, (tuple, list)) and len(scores) == players:
        for score in scores:
            number = whole_number(score)
            if number is not None and abs(number) < LARGEST:
                checked.append(number)
    if len(checked) != players:
        raise OptionError(
            f"scores must be {players} whole numbers, one for each seat, not {quote(scores)}.",
            options=["scores"],
        )
    for side in sides or ():
        if len({checked[seat] for seat in side}) > 1:
            raise OptionError(
                f"scores must be the same for the partners in seats {side}.", options=["scores"]
            )
    return tuple(checked)


def _hands_scored(hands_scored: object) -> int:
    count = whole_number(hands_scored)
    if count is None or not 0 <= count < LARGEST:
        raise OptionError(
            f"hands_scored must be 0 or more, not {quote(hands_scored)}.", options=["hands_scored"]
        )
    return count


def _carried(carried: Any, setting: Setting) -> object:
    facts = setting.words.facts
    if type(carried) is not facts:
        raise OptionError(
            f"carried must be of the class {facts.__name__}, not {quote(carried)}.",
            options=["carried"],
        )
    setting.rules.check_carried(carried)
    return carried
