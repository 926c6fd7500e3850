"""A game's sentences, made ready for a display: seats and cards typed, hidden cards face down.

The names go in last of all. So a player called ``AS`` is never taken for a card, and no name can
pass for a sentence.
"""

import functools
import operator
import re
from collections.abc import Callable, Iterator, Sequence

from trickengine.cards import Card, CardSet, Suit
from trickengine.engine import (
    Acted,
    Action,
    Award,
    Event,
    HandScored,
    Looked,
    Moved,
    Rules,
    Sentence,
    Shown,
    Stated,
    Statement,
    SuitSign,
    View,
)
from trickengine.engine.values.sentences import Passage, SeatName, deed, filled
from trickengine.render.causes import is_unspoken
from trickengine.render.scene import NO_CARDS, as_held, game_name, spell

Part = str | SeatName | Card | SuitSign
"""What a display draws: words, a name, or a small picture."""

NO_WORDS = Sentence("")
_MOST_STATED = 6


class CardRun(tuple[Card | None, ...]):
    """Cards that stand together in a sentence. One that is hidden is ``None``."""

    def __str__(self) -> str:
        return spell(self)


@functools.cache
def marks(players: int) -> tuple[SeatName, ...]:
    """What stands for each seat's name."""
    return tuple(map(SeatName, range(players)))


def sentence_for(
    event: Event, cause: Action | None, view: View, hidden: CardSet = NO_CARDS
) -> Sentence:
    """An event in words, given the action behind it. A score comes after what decided it."""
    rules, names = view.rules, marks(len(view.scores))
    text = event.describe(names)
    if isinstance(event, HandScored):
        decided, declarer = (
            what_decided(event, cause, names),
            rules.declarer_for(event.result.facts),
        )
        if not decided and declarer is not None and not isinstance(cause, Award):
            decided = Sentence("{} had the contract.", names[declarer])
        text = Sentence.passage([decided, text])
    elif isinstance(event, Shown):
        text = deed(names[event.seat], Sentence("shows {}", CardRun(as_held(event.cards, view))))
    elif isinstance(event, Moved) and event.source.kind == "trick" and event.cards is None:
        # It goes with its trick, and who won that is told.
        text = ""
    elif isinstance(event, Stated) and _is_news(event, cause, view):
        holding = _holding(event.statement, rules.pack)
        text = holding and deed(names[event.seat], Sentence("has {}", holding))
    elif not text and isinstance(event, Looked):
        text = deed(names[event.seat], "looks at the cards")
    elif not text and isinstance(event, Moved) and is_unspoken(event, cause):
        giver, taker = names[event.source.seat or 0], names[event.target.seat or 0]
        if event.target.seat == event.source.seat:
            text = deed(giver, Sentence("lays aside {}", event.cards))
        else:
            text = deed(giver, Sentence("gives {} to {}", event.cards, taker))
    return as_sentence(text, rules, hidden)


def _is_news(event: Stated, cause: Action | None, view: View) -> bool:
    """Whether a statement adds to the seat's own words, and is not just true of every hand."""
    latest = None
    alike = set()
    for seen in view.seen:
        if isinstance(seen, Acted) and seen.action == cause:
            latest = seen.seat
        elif isinstance(seen, Stated) and seen.statement == event.statement:
            alike.add(seen.seat)
    return latest != event.seat and len(alike) < len(view.scores)


def _holding(statement: Statement, pack: CardSet) -> Sentence:
    """What a statement says that a hand has. It is empty if that is too much to take in."""
    least, most, cards = statement.at_least, statement.at_most, statement.cards
    if parts := [_holding(part, pack) for part in statement.parts]:
        is_flat = not any(part.parts for part in statement.parts)
        if is_flat and all(parts) and least in (1, len(parts)) and len(parts) <= _MOST_STATED:
            return Sentence.listing(parts, last=" or " if least == 1 else " and ")
        return NO_WORDS
    suits = {card.suit for card in cards}
    is_suit = len(suits) == 1 and all(card in cards for card in pack if card.suit in suits)
    suit = suits.pop() if is_suit else None
    if suit is None and len(cards) > _MOST_STATED:
        return NO_WORDS
    if least == len(cards):
        return Sentence("{}", cards)
    if most is None or not least:
        count = "none" if most == 0 else f"at least {least}" if least else f"at most {most}"
    else:
        count = f"{least} to {most}" if least < most else f"just {least}"
    return Sentence("{} of the {}", count, suit) if suit else Sentence("{} of {}", count, cards)


def what_decided(event: HandScored, cause: Action | None, names: Sequence[str]) -> str:
    """The game's own sentence on why a hand was scored as it was, if its rules scored it."""
    if isinstance(cause, Award):
        return ""
    return event.result.facts.describe_result(names, event.result.tricks_won)


def as_sentence(text: str, rules: Rules, hidden: CardSet = NO_CARDS) -> Sentence:
    """What a game's hook gave, with all its cards in runs, and the ``hidden`` ones face down."""
    sentence = _ready(text, rules, hidden) if text else NO_WORDS
    return sentence if isinstance(sentence, Sentence) else Sentence("{}", sentence)


def _ready(value: object, rules: Rules, hidden: CardSet) -> object:
    if isinstance(value, Sentence):
        values = [_ready(each, rules, hidden) for each in value.values]
        is_ready = all(map(operator.is_, values, value.values))
        return value if is_ready else type(value)(value.template, *values)
    if isinstance(value, (SeatName, int, float, Suit, SuitSign)):
        return value
    if isinstance(value, (Card, CardSet, CardRun)):
        cards = [value] if isinstance(value, Card) else value
        return CardRun([None if card is None or card in hidden else card for card in cards])
    text = str(value)
    found = _from_plain_text(text, rules.pack, rules.players)
    return _ready(found, rules, hidden) if found.values else text


@functools.lru_cache(maxsize=1024)
def _from_plain_text(text: str, pack: CardSet, players: int) -> Sentence:
    """A hook may give a plain string, in which cards must still be drawn, and be hidden.

    This is the only place that finds a card by its text, and it asks the pack what that is.
    """
    names = {str(name): name for name in marks(players)}
    cards = {str(card): card for card in pack}
    card = rf"(?<!\w)(?:{'|'.join(map(re.escape, cards))})(?!\w)"
    pieces = re.split(f"({'|'.join(map(re.escape, names))}|{card}(?: {card})*)", text)
    template = "{}".join(words.replace("{", "{{").replace("}", "}}") for words in pieces[::2])
    values = [names.get(each) or CardRun(map(cards.get, each.split())) for each in pieces[1::2]]
    return Sentence(template, *values)


def parts_of(sentence: Sentence, *, opens: bool = True) -> Iterator[Part]:
    """A sentence as a display draws it. Hidden cards are counted, after those that are known."""
    for value in filled(sentence.template, sentence.values):
        if isinstance(value, Sentence):
            yield from parts_of(value, opens=opens or isinstance(sentence, Passage))
        elif isinstance(value, (str, Card, SuitSign)):
            yield value
        elif isinstance(value, (CardRun, CardSet)):
            yield from _parts_of_run([*value], opens=opens)
        else:
            yield str(value)
        opens = False


def _parts_of_run(cards: list[Card | None], *, opens: bool) -> Iterator[Part]:
    known = [card for card in cards if card is not None]
    yield from [part for card in known for part in (" ", card)][1:]
    if unknown := len(cards) - len(known):
        rest = f"{unknown} unknown cards" if unknown > 1 else "an unknown card"
        yield f" and {rest}" if known else rest.capitalize() if opens else rest


def in_words(sentence: Sentence, names: Sequence[str]) -> str:
    """A sentence as plain text.

    >>> cards = CardRun([None, Card("9C"), None])
    >>> in_words(Sentence("{} picks up {}.", SeatName(0), cards), ["Ann"])
    'Ann picks up 9C and 2 unknown cards.'
    """
    parts = parts_of(sentence)
    return "".join(names[part.seat] if isinstance(part, SeatName) else str(part) for part in parts)


def rules_in_words(rules: Rules) -> str:
    """The game's name, with the options that differ from their defaults."""
    changed = house_rules(rules)
    return game_name(rules) + (f" ({changed})" if changed else "")


def house_rules(rules: Rules) -> str:
    """The options that differ from their defaults."""
    return ", ".join(
        (option.name if value is True else f"{option.name}: {value}".lower()).replace("_", " ")
        for option in rules.options()
        if (value := getattr(rules, option.name)) != option.default
    )


def columns(
    rows: Sequence[Sequence[str]], align: Callable[[str, int], str] = str.ljust
) -> list[str]:
    """Rows of cells as lines of text. The first column is always flush left."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([label.ljust(widths[0]), *map(align, cells, widths[1:])]).rstrip()
        for label, *cells in rows
    ]
