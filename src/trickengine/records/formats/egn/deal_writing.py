"""Writing one deal, with its annotations and alternative lines, and only what is fact."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

import attrs

from trickengine.cards import Card, CardSet
from trickengine.engine import Action, Deal, Discard, Give, Pass, Play, State
from trickengine.engine.errors import RecordError
from trickengine.engine.values.actions import cards_named, is_guess
from trickengine.games.euchre import DefendAlone, Under
from trickengine.games.euchre.bowers import partner_of
from trickengine.records.formats.egn.notation import UNKNOWN_CARD, write_call, write_card
from trickengine.records.formats.egn.order import shuffled_like
from trickengine.records.formats.egn.phases import BIDDING, DISCARD_INDEX, PLAY
from trickengine.records.formats.transcript.model import NOBODY, SEATS, UNDER_SIZE, UP
from trickengine.records.formats.transcript.script import calls_and_cards
from trickengine.records.record import Line, Note

Json = dict[str, Any]


@attrs.frozen
class Hand:
    """A hand of a record, from the state just after its ``deal``."""

    dealt: State
    deal: Deal
    assumed: CardSet
    stated: Collection[object]
    actions: list[Action] = attrs.Factory(list)
    notes: list[Note] = attrs.Factory(list)
    lines: list[Line] = attrs.Factory(list)

    def known(self, cards: Sequence[Card] | CardSet) -> list[Card]:
        """Those of these cards whose place in the deal is a fact."""
        return [card for card in cards if card not in self.assumed or str(card) in self.stated]


def write_deal(number: int, hand: Hand, losses: list[str]) -> Json:
    """The JSON of a deal. What it cannot hold is added to ``losses``."""
    main = _Course(hand, 0, Line(hand.dealt.step, hand.actions, hand.notes), losses)
    lines = [_Course(hand, n, line, losses) for n, line in enumerate(hand.lines, 1)]
    if not hand.known(hand.deal.undealt[:1]):
        raise _only_assumed("the up-card")
    start: Json = {"dealer": hand.dealt.dealer, "upCard": write_card(hand.deal.undealt[0])}
    deal = {"dealNumber": number, "initialState": start, "phases": main.phases()}
    if lines:
        deal["alternativeLines"] = [
            {"branchIndex": line.kept, "phases": line.phases()} for line in lines
        ]
    hands = _hands(hand, [main, *lines], losses)
    if any(hands):
        start["playerCards"] = [[write_card(card) for card in cards] for cards in hands]
    return deal


def _hands(hand: Hand, courses: list["_Course"], losses: list[str]) -> list[list[Card]]:
    """The hands as far as they are fact, but none of a rebuilt deal that the play tells anyway."""
    known = [hand.known(cards) for cards in hand.deal.hands]
    if hand.assumed:
        shown = CardSet({card for course in courses for card in course.shown})
        stated = [[card for card in cards if str(card) in hand.stated] for cards in known]
        known = [k if CardSet(k) - shown - s else s for k, s in zip(known, stated, strict=True)]
    if sum(map(len, known)) < UP:
        return known
    drawn = UNDER_SIZE * any(isinstance(a, Under) for course in courses for a in course.actions)
    undealt = list(hand.deal.undealt[1 + drawn :])
    hands = shuffled_like(known, [undealt])
    if shuffled_like([undealt], hands) != [undealt]:
        losses.append("EGN cannot hold the order of the undealt cards in a pack this large.")
    return hands


class _Course:
    """The hand itself (``number`` 0), or an alternative line with the actions that lead to it."""

    def __init__(self, hand: Hand, number: int, line: Line, losses: list[str]) -> None:
        self._hand, self._number, self._line, self._losses = hand, number, line, losses
        self._shared = line.step - hand.dealt.step
        self.actions = [*hand.actions[: self._shared], *line.actions]
        self._seats: list[int] = []
        self._end = hand.dealt
        for action in self.actions:
            assert self._end.turn is not None
            self._seats.append(self._end.turn)
            self._end = self._end.apply(action)
        self._all_calls, self._all_cards = calls_and_cards(self.actions)
        self._calls = [position for position in self._all_calls if position >= self._shared]
        self._cards = [position for position in self._all_cards if position >= self._shared]
        if not all(map(self._is_fact, self._cards)):
            raise _only_assumed("a card played")
        self.kept = sum(position < self._shared for position in self._all_calls + self._all_cards)
        self.shown = CardSet(
            card
            for position, action in enumerate(self.actions)
            if position >= self._shared and (isinstance(action, Play) or self._is_fact(position))
            for card in cards_named(action)
        )

    def phases(self) -> list[Json]:
        call_notes, play_notes = self._annotations()
        phases = []
        if len(self._cards) < len(self._line.actions):
            phases.append(self._bidding() | ({"callAnnotations": call_notes} if call_notes else {}))
        if self._cards:
            phases.append(self._play() | ({"playAnnotations": play_notes} if play_notes else {}))
        return phases

    def _is_fact(self, position: int) -> bool:
        return not is_guess(self.actions[position], self._hand.assumed)

    def _laid_down(self, position: int) -> list[str]:
        cards = cards_named(self.actions[position]) if self._is_fact(position) else ()
        return [write_card(card) for card in cards]

    def _bidding(self) -> Json:
        calls = [write_call(self.actions[position]) for position in self._calls]
        phase = {"phaseNumber": 0, "type": BIDDING, "calls": calls}
        phase["isAlone"] = self._end.facts.alone
        if (defender := self._defender()) is not None:
            phase["aloneDefender"] = defender
        for position in self._own(Discard):
            # A guess is left out, unless that would mean no discard, or the hand's own.
            if self._is_fact(position) or not (self._calls and self._cards):
                phase["discard"] = next(iter(self._laid_down(position)), UNKNOWN_CARD)
        exchanges = self._exchanges()
        if exchanges or self._undoes_going_under():
            phase["cardExchanges"] = exchanges
        return phase

    def _own(self, kind: type[Action]) -> list[int]:
        """Where the actions of a kind stand, after those that are shared with the hand."""
        positions = range(self._shared, len(self.actions))
        return [position for position in positions if isinstance(self.actions[position], kind)]

    def _undoes_going_under(self) -> bool:
        """Whether the line starts where the hand goes under. An empty list says that it doesn't."""
        dropped = self._hand.actions[self._shared : self._shared + 1]
        return bool(self._number) and any(isinstance(action, Under) for action in dropped)

    def _defender(self) -> int | None:
        first = self._all_calls[-1] + 1 if self._all_calls else 0
        answers = [action for action in self.actions[first:] if isinstance(action, Pass)]
        if any(isinstance(action, DefendAlone) for action in self.actions):
            return int(self._end.facts.lone_defender)
        if len(answers) == 1:
            self._losses.append("EGN cannot stop between two defenders, so a last pass is lost.")
        return NOBODY if len(answers) > 1 else None

    def _exchanges(self) -> list[Json]:
        unders, gives = self._own(Under), self._own(Give)
        if gives and self._shared and isinstance(self.actions[self._shared - 1], Under):
            unders = [self._shared - 1]
        exchanges: list[Json] = []
        for position in unders:
            drawn = self._hand.known(self._hand.deal.undealt[1 : 1 + UNDER_SIZE])
            seat, cards = self._seats[position], self._laid_down(position)
            exchanges.append({"receiver": seat, "cards": [write_card(card) for card in drawn]})
            if cards:
                # The schema demands a receiver, so the cards laid down stay with their seat.
                exchanges.append({"sender": seat, "receiver": seat, "cards": cards})
        for position in gives:
            seat, cards = self._seats[position], self._laid_down(position)
            exchanges.append({"sender": seat, "receiver": partner_of(seat), "cards": cards})
        return exchanges

    def _play(self) -> Json:
        size = SEATS - len(self._end.sitting_out)
        tricks: dict[int, list[str]] = defaultdict(list)
        for count, position in enumerate(self._all_cards):
            if position >= self._shared:
                tricks[count // size] += map(write_card, cards_named(self.actions[position]))
        return {"phaseNumber": 1, "type": PLAY, "tricks": list(tricks.values())}

    def _annotations(self) -> tuple[Json, Json]:
        calls: Json = {}
        cards: Json = {}
        places = {position: (calls, index) for index, position in enumerate(self._calls)}
        places |= dict.fromkeys(self._own(Discard), (calls, DISCARD_INDEX))
        places |= {position: (cards, index) for index, position in enumerate(self._cards)}
        for note in self._line.notes:
            position = note.step - self._hand.dealt.step - 1
            if not places:
                self._losses.append("EGN cannot hold a note where there is no call or card.")
                continue
            if position not in places:
                self._losses.append(
                    "EGN annotates only calls, the discard and cards, so a note has moved to one."
                )
                position = max((each for each in places if each < position), default=min(places))
            notes, index = places[position]
            notes.setdefault(str(index), []).append(note.text)
        return calls, cards


def _only_assumed(what: str) -> RecordError:
    return RecordError(
        f"EGN would give {what} as a fact, though it is only assumed. Write a log or a typed game."
    )
