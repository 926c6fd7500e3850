"""Packs and suits that a game defines for itself."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import get_args

from trickengine.cards.card import MOST_CARDS, Design, pack_with, usual_design
from trickengine.cards.cardset import CardSet
from trickengine.cards.errors import listed, printable, quote
from trickengine.cards.suits import SUITS, Colour, Rank, Suit, own_rank, own_suit, tidy

_STANDARD_RANKS = {str(rank): rank for rank in Rank}
_LONGEST_TEXT = 6
_LONGEST_SYMBOL = 4
_LONGEST_NAME = 40


def define_suit(letter: str, plural: str, *, symbol: str = "", colour: Colour = "black") -> Suit:
    """A suit for a game's own pack. Its ``letter`` is its text, and by default its symbol too.

    >>> acorns = define_suit("E", "acorns", symbol="🌰", colour="brown")
    >>> print(acorns, acorns.plural)
    E acorns
    """
    symbol = _shown(symbol or letter, _LONGEST_SYMBOL)
    # Typed text has its French symbols turned into letters before any pack reads it.
    if tidy(symbol) in [str(suit) for suit in SUITS] and tidy(symbol) != letter:
        raise ValueError(f"The symbol {symbol} is read as {tidy(symbol)}, not as {letter}.")
    return own_suit(_text(letter), _shown(plural, _LONGEST_NAME), symbol, _colour(colour))


def define_pack(
    suits: Mapping[Suit, str | Iterable[int | str]],
    *,
    others: str = "",
    copies: int | Mapping[str, int] = 1,
    names: Mapping[str, str] | None = None,
    symbols: Mapping[str, str] | None = None,
    colours: Mapping[str, Colour] | None = None,
    texts: Mapping[str, str] | None = None,
) -> CardSet:
    """A game's own pack, of up to 128 cards. Raises ``ValueError`` for one that cannot be.

    ``suits`` gives each suit's ranks, from the strongest, and ``others`` the texts of cards that
    have no suit. A card's text is its rank and then its suit's letter. The mappings are keyed by
    that text, or by a rank for all its cards; ``texts`` gives a card another.

    >>> stars = define_suit("X", "stars", symbol="★", colour="yellow")
    >>> cards = define_pack(
    ...     {Suit.HEARTS: "K N 1", stars: range(3, 0, -1)},
    ...     others="W",
    ...     copies={"W": 2},
    ...     names={"N": "knight", "W": "wizard"},
    ... )
    >>> print(cards)
    1H NH KH 1X 2X 3X W W
    >>> cards.card("nh").name
    'knight of hearts'
    """
    counts = {} if isinstance(copies, int) else copies
    names, symbols, colours, texts = names or {}, symbols or {}, colours or {}, texts or {}
    usual = _usual_designs(suits, others, names)
    known = {str(key) for text, rank, *_ in usual for key in (text, rank or text)}
    if strays := [key for key in (*counts, *names, *symbols, *colours, *texts) if key not in known]:
        raise ValueError(f"The pack has no card or rank {quote(strays[0])}.")
    designs: list[Design] = []
    dealt: list[str] = []
    for text, rank, suit, name, symbol, colour in usual:
        kind = str(rank or text)
        name = _shown(names.get(text, name), _LONGEST_NAME)
        symbol = _shown(symbols.get(text, symbols.get(kind, symbol)), _LONGEST_SYMBOL)
        colour = _colour(colours.get(text, colours.get(kind, colour)))
        count = copies if isinstance(copies, int) else counts.get(text, counts.get(kind, 1))
        if not 1 <= count <= MOST_CARDS:
            raise ValueError(f"A pack has 1 to {MOST_CARDS} copies of {text}, not {count}.")
        designs.append((_text(texts.get(text, text)), rank, suit, name, symbol, colour))
        dealt += [designs[-1][0]] * count
    if not 1 <= len(dealt) <= MOST_CARDS:
        raise ValueError(f"A pack has 1 to {MOST_CARDS} cards, but this one has {len(dealt)}.")
    _check_apart("cards", [(design[0], design[3]) for design in designs])
    _check_apart("suits", [(str(suit), suit.plural) for suit in suits])
    return CardSet(dealt, 0, pack_with(tuple(designs)))


def _usual_designs(
    suits: Mapping[Suit, str | Iterable[int | str]], others: str, names: Mapping[str, str]
) -> list[Design]:
    """Suit by suit, each from its weakest card, and then the cards of no suit."""
    words = {
        suit: [_text(str(word)) for word in (ranks.split() if isinstance(ranks, str) else ranks)]
        for suit, ranks in suits.items()
    }
    every = {word for ranks in words.values() for word in ranks}
    designs = [
        usual_design(_rank(word, every), suit, names.get(word))
        for suit, ranks in words.items()
        for word in reversed(ranks)
    ]
    return designs + [(word, None, None, word, "★", "black") for word in others.split()]


def _rank(word: str, every: set[str]) -> Rank:
    """Ranks are integers, so no two of a pack may have the same number."""
    if word in _STANDARD_RANKS:
        return _STANDARD_RANKS[word]
    if not word.isdecimal() or word.startswith("0"):
        return own_rank(word, int(f"1{word}", 36) + 36**_LONGEST_TEXT)
    has_courts = int(word) > 10 and not every.isdisjoint("JQKA")
    is_taken = has_courts or (int(word) >= 10 and "T" in every)
    return own_rank(word, int(word) + 100 * is_taken)


def _check_apart(things: str, named: list[tuple[str, str]]) -> None:
    for text, count in Counter(text for text, _ in named).items():
        if count > 1:
            twins = listed([name for each, name in named if each == text], "and")
            raise ValueError(f"Two {things} of the pack have the text {text}: {twins}.")


def _text(text: str) -> str:
    if not re.fullmatch(f"[A-Z0-9]{{1,{_LONGEST_TEXT}}}", text):
        raise ValueError(
            f"The text of a card, rank or suit is 1 to {_LONGEST_TEXT} capitals or digits, "
            f"unlike {quote(text)}."
        )
    return text


def _shown(words: str, longest: int) -> str:
    if not 0 < len(words.strip()) <= len(words) <= longest or printable(words) != words:
        raise ValueError(f"{quote(words)} must be 1 to {longest} printable characters.")
    return words


def _colour(colour: Colour) -> Colour:
    if colour not in get_args(Colour):
        raise ValueError(f"A colour is {listed(get_args(Colour), 'or')}, not {quote(colour)}.")
    return colour
