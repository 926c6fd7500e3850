"""What the rows of one hand say, before any of it is played."""

import re
from collections import defaultdict
from collections.abc import Sequence
from operator import sub
from typing import NamedTuple

from trickengine.cards import Card, CardSet
from trickengine.engine import Action, Claim, NextDealer, Play
from trickengine.engine.errors import RecordError, listed, quote
from trickengine.records.formats.typed.heading import repeated
from trickengine.records.formats.typed.phrases import Phrase, Ruled, Said, cards_of
from trickengine.records.formats.typed.syntax import LABELS, NOTE, Row, key_of, nearest, plain
from trickengine.records.formats.typed.words import TABLE_VERBS, UNKNOWN, Wordbook, words_of
from trickengine.records.replaying.hidden_cards import WrittenDeal
from trickengine.records.replaying.moves import WrittenMove

_TRICK_NUMBER = re.compile(r"\s*(trick\s*)?\(?(\d{1,3})\s*([.):]|(?<=\s)(?=\S))", re.IGNORECASE)
_MOST_ACTIONS = 2000
_MOST_WAYS = 3000
_TURNED, _UNDEALT = "turned up", "undealt"
ONLY_A_NUMBER = "Only its number may follow 'Hand'. Put the rest in a note: {...}."
_NEW_HAND = "If a new hand starts here, put a line 'Hand' above it."


class Score(NamedTuple):
    """The totals that a row states."""

    points: tuple[int, ...]
    line: int
    notes: list[str]


class Spoken(NamedTuple):
    """The seats' actions on one row. That of a trick may have its ``number``."""

    actions: list[Said]
    line: int
    is_trick: bool
    number: int | None


class TypedHand:
    """A hand from its first ``row`` on. With no row, it is the time before the first hand.

    ``opening`` has the scores stated before any action, and ``closing`` the rulings and scores
    after the last. ``notes`` come before all of those.
    """

    def __init__(self, book: Wordbook, row: Row | None) -> None:
        self._book = book
        self.row = row
        self.number: tuple[int | None, Row] | None = None
        self.dealer: tuple[int, Row] | None = None
        self.notes: list[str] = []
        self.opening: list[Score] = []
        self.spoken: list[Spoken] = []
        self.closing: list[Ruled | Score] = []
        self._piles: dict[int | str, tuple[list[Card | None], Row]] = {}
        self._section: str | None = None
        self._last_notes = self.notes
        self._actions = 0

    @property
    def has_begun(self) -> bool:
        """Whether anything was done in it."""
        return bool(self.spoken or self.closing)

    @property
    def has_cards(self) -> bool:
        """Whether any row gives cards of its deal."""
        return bool(self._piles)

    @property
    def ruling(self) -> Action | None:
        """What the table ruled right after the last action, unless that is about the next deal."""
        first = next(iter(self.closing), None)
        action = first.action if isinstance(first, Ruled) else None
        return None if isinstance(action, NextDealer) else action

    def points_stated(self, before: Sequence[int]) -> tuple[int, ...] | None:
        """The points of the hand, by a score that follows its last card or its claim."""
        score = next(iter(self.closing[isinstance(self.ruling, Claim) :]), None)
        return tuple(map(sub, score.points, before)) if isinstance(score, Score) else None

    def text_of(self, move: WrittenMove) -> str:
        """A move as it was typed, or the verb of one that was left out."""
        actions = (said for spoken in self.spoken for said in spoken.actions)
        return next((said.text for said in actions if move in said.readings), move.verb)

    def note(self, row: Row) -> None:
        """Keep the notes of a row that has no action."""
        self._last_notes += row.notes

    def add(self, row: Row) -> None:
        """Take in a row that starts neither a game nor a hand."""
        book, (label, text) = self._book, row.split()
        bare = key_of(row.text)
        if label is None and bare in ("bidding", "tricks"):
            label, text = bare, NOTE * len(row.notes)
        if label == "score":
            self._add_score(Score(book.points(text, row), row.line, []), row)
        elif label in (_TURNED, _UNDEALT):
            self._add_cards(label, text, row)
        elif label in ("bidding", "tricks"):
            self._section = Play.verb if label == "tricks" else label
            self._add_line(text, row)
        elif label is not None and book.seats_called(label):
            self._add_players(label, text, row)
        elif label in TABLE_VERBS and label not in book.verbs:
            self._add_actions(Phrase(book, row, f"{label} {text}"), row)
        elif label is not None and label in book.verbs:
            self._add_verbs(label, text, row)
        else:
            self._check_label(label, row)
            self._add_line(row.text, row)

    def _add_score(self, score: Score, row: Row) -> None:
        if self.has_begun:
            self.closing.append(score)
            self._last_notes = score.notes
        else:
            self.opening.append(score)
        self.note(row)

    def _check_label(self, label: str | None, row: Row) -> None:
        """Refuse a row that starts with a label that is unknown, or lacks its colon."""
        book, known = self._book, [each.capitalize() for each in LABELS]
        if _TRICK_NUMBER.match(plain(row.text)):
            return
        if label is None:
            start = f"{key_of(row.text[:20])} "
            is_action = book.card(start.split()[0]) if start.strip() else None
            # Once a section has begun, a name needs no colon.
            names = () if self._section else book.names
            for each in () if is_action else (*known, *names):
                if start.startswith(f"{key_of(each)} ") and key_of(each) not in book.verbs:
                    raise row.error(
                        ONLY_A_NUMBER if each == "Hand" else f"Put a colon after {quote(each)}."
                    )
            return
        words = label.replace(",", " ").split()
        if any(book.seats_called(" ".join(words[-n:])) for n in range(1, book.longest_name + 1)):
            return
        verbs = [verb.capitalize() for verb in book.verbs]
        advice = nearest(label, [*known, *book.names, *verbs], 0.7) or (
            f" The labels are: {', '.join([*known, *verbs])}. Put # before a line to skip it."
        )
        given = quote(plain(row.text).partition(":")[0].strip())
        raise row.error(f"{given} is no label, and no player's name.{advice}")

    def _add_line(self, text: str, row: Row) -> None:
        """A row without a label goes on with the latest one."""
        found, number = _TRICK_NUMBER.match(plain(text)), None
        is_in_tricks = self._section == Play.verb
        if found and (
            found[1] or found[3] in (".", ")") or (is_in_tricks and self._is_number(found))
        ):
            text, number = found.string[found.end() :], int(found[2])
            self._section = Play.verb
        verb = self._section if self._section in self._book.verbs else None
        self._add_actions(Phrase(self._book, row, text, verb), row, number)

    def _is_number(self, found: re.Match[str]) -> bool:
        """Whether a number before a space is that of a trick, and not half of a card."""
        first = [found[2], *found.string[found.end() :].split()[:1]]
        return bool(found[3]) or (
            self._book.card(first[0]) is None and self._book.card("".join(first)) is None
        )

    def _add_verbs(self, verb: str, text: str, row: Row) -> None:
        if not text.strip():
            self._section = verb
        self._add_actions(Phrase(self._book, row, text, verb), row)

    def _add_players(self, name: str, text: str, row: Row) -> None:
        """A row under a player's name has that seat's cards, or else what the player did."""
        book = self._book
        words = book.card_words([w for w in words_of(text, row) if w not in (",", NOTE)])
        cards = [word for word in words if word == UNKNOWN or book.card(word)]
        is_a_bid = len(words) == 1 and book.is_a_bid(words[0])
        is_a_trick = self._section == Play.verb and len(cards) <= book.rules.players
        if is_a_trick or (is_a_bid and self._section == "bidding"):
            self._add_line(row.text, row)
        elif is_a_bid and cards:
            raise row.error(
                f"{quote(words[0])} could be a card of this hand, or a bid. "
                f"For the card, add {UNKNOWN} after it. For the bid, put 'Bidding:' above it."
            )
        elif (
            not words
            or words[0] in cards
            or (len(cards) > 1 and words[0].lower() not in book.verbs)
        ):
            self._add_cards(book.seat(name, row), text, row)
        else:
            self._add_actions(Phrase(book, row, row.text), row)

    def _add_cards(self, pile: int | str, text: str, row: Row) -> None:
        self._check_open(row, is_action=False)
        if pile in self._piles:
            raise repeated(row, self._piles[pile][1], _NEW_HAND)
        self._piles[pile] = self._book.cards(text, row), row
        self.note(row)

    def _add_actions(self, phrase: Phrase, row: Row, number: int | None = None) -> None:
        self._last_notes += phrase.first_notes
        said: list[Said] = []
        for action in phrase.actions:
            self._last_notes = action.notes
            if isinstance(action, Ruled):
                self.closing.append(action)
            else:
                self._check_open(row, is_action=True)
                said.append(action)
        self._actions += len(said)
        if self._actions > _MOST_ACTIONS:
            raise row.error(f"A hand has at most {_MOST_ACTIONS:,} actions.")
        if said:
            is_trick = any(each.readings[0].verb == Play.verb for each in said)
            self.spoken.append(Spoken(said, row.line, is_trick, number))

    def _check_open(self, row: Row, *, is_action: bool) -> None:
        if self.row is None:
            raise row.error("This belongs to a hand. Start the hand with 'Dealer:' and a name.")
        if self.closing and is_action:
            last = self.closing[0]
            what = "score" if isinstance(last, Score) else f"'{last.action.verb}'"
            raise row.error(f"The hand ended with the {what} in line {last.line}. {_NEW_HAND}")

    def deal(self, sizes: Sequence[int]) -> WrittenDeal:
        """What is known of the deal, once no card proves to be there, or played, too often."""
        rules = self._book.rules
        piles = {pile: cards for pile, (cards, _) in self._piles.items()}
        turned, undealt = piles.pop(_TURNED, []), piles.pop(_UNDEALT, [])
        for pile, cards in piles.items():
            if isinstance(pile, int) and len(cards) > sizes[pile]:
                sentence = f"This player is dealt {sizes[pile]} cards, not {len(cards)}."
                advice = "Leave out any that were picked up or passed later."
                raise self._piles[pile][1].error(f"{sentence} {advice}", "invalid_deal")
        if len(turned) + len(undealt) > (left := len(rules.pack) - sum(sizes)):
            row = self._piles[_UNDEALT if undealt else _TURNED][1]
            sentence = f"Only {left} cards are undealt, with any that is turned up."
            raise row.error(sentence, "invalid_deal")
        dealt = [(c, row.line, None) for cards, row in self._piles.values() for c in cards if c]
        self._check_copies(dealt, "dealt", "invalid_deal")
        tricks = enumerate((spoken for spoken in self.spoken if spoken.is_trick), 1)
        played = [
            (card, spoken.line, number)
            for number, spoken in tricks
            for said in spoken.actions
            for card in cards_of(said.readings[0])
            if said.readings[0].verb == Play.verb
        ]
        self._check_copies(played, "played", "card_not_held")
        self._check_unknown_plays(len(rules.pack) - len(played))
        hands = [[CardSet([c]) for c in piles.get(seat, ()) if c] for seat in range(rules.players)]
        return WrittenDeal(hands, [CardSet([c]) if c else rules.pack for c in turned + undealt])

    def _check_unknown_plays(self, unnamed: int) -> None:
        """Each way to fill them in is tried, so refuse at once what would only be given up on."""
        ways = 1
        for said in (said for spoken in self.spoken for said in spoken.actions):
            if said.readings[0].action == Play.verb:
                ways, unnamed = ways * max(unnamed, 1), unnamed - 1
                if ways > _MOST_WAYS:
                    raise RecordError(
                        f"Too many cards played are {UNKNOWN} to tell how the hand went. Write "
                        "them in, or stop before them and give the hand's points with 'award'.",
                        line=said.readings[0].line,
                    )

    def _check_copies(
        self,
        cards: list[tuple[Card, int, None]] | list[tuple[Card, int, int]],
        deed: str,
        code: str,
    ) -> None:
        pack, lines = list(self._book.rules.pack), defaultdict[Card, list[int]](list)
        for card, line, trick in cards:
            lines[card].append(line)
            if len(lines[card]) <= pack.count(card):
                continue
            times = "twice" if len(lines[card]) == 2 else f"{len(lines[card])} times"
            sentence = (
                f"{card} is {deed} {times}, {in_lines(lines[card])}. Mend the one that is wrong."
            )
            if card not in pack:
                sentence = f"The pack of this game has no {card}. Mend the card, or the 'Rules:'."
            raise RecordError(sentence, code=code, line=line, trick=trick)

    def line_of(self, seat: int) -> int | None:
        """The line that gives a seat's cards, if any does."""
        return self._piles[seat][1].line if seat in self._piles else None

    def lines_with(self, card: Card) -> list[int]:
        """The lines that name a card."""
        lines = [row.line for cards, row in self._piles.values() if card in cards]
        for spoken in self.spoken:
            lines += [spoken.line for said in spoken.actions if card in cards_of(said.readings[0])]
        return sorted(lines)


def in_lines(lines: list[int]) -> str:
    """Such as ``in line 3 and line 5``."""
    return "in " + listed([f"line {line}" for line in dict.fromkeys(lines)])
