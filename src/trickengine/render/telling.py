"""A game told in words, as a card player would read it."""

import itertools
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from trickengine.engine import (
    Acted,
    Award,
    Dealt,
    GameOver,
    HandScored,
    Shown,
    ThrownIn,
    Trick,
    TrickWon,
    View,
)
from trickengine.engine.errors import listed, printable
from trickengine.records.sources import Source
from trickengine.render.prose import Told, paragraph
from trickengine.render.scene import Scene, is_trump, spell
from trickengine.render.steps import Onlooker, Remark, Showing, Step, showings
from trickengine.render.wording import (
    columns,
    in_words,
    marks,
    masked,
    rules_in_words,
    what_decided,
    with_names,
)

_WIDTH = 96
_INDENT = "  "


def tell(
    game: Source | Sequence[Source], *, seat: Onlooker = ..., remarks: Iterable[Remark] = ()
) -> str:
    """Tell a state, a record or a file: the deals, the bidding, each trick and the score.

    With ``seat`` it tells only what that seat saw (``None`` is a spectator), which leaves out the
    title, the notes and the alternative lines. ``remarks`` are what a review of the game gave.
    The text is safe to print: control characters in names and notes are spelt out.
    """
    return "\n\n".join(map(tell_showing, showings(game, seat, remarks)))


def tell_showing(showing: Showing) -> str:
    """Tell one game."""
    return "\n".join(_Teller(showing).game())


class _Teller:
    """Each method yields finished lines."""

    def __init__(self, showing: Showing) -> None:
        self._showing = showing
        self._names = [printable(name) for name in showing.names]
        self._marks = marks(len(self._names))

    def game(self) -> Iterator[str]:
        steps = self._showing.steps()
        last = next(steps)
        yield from self._heading(last)
        for _, group in itertools.groupby(steps, key=lambda step: step.deal):
            hand = list(group)
            yield ""
            yield from self._passage(hand)
            yield from _indented(self._lines([last, *hand[:-1]]))
            last = hand[-1]
        yield from _indented(self._lines([last]))
        yield ""
        yield from self._wrap(self._ending(last.scene.view))

    def _heading(self, start: Step) -> Iterator[str]:
        view = start.scene.view
        if self._showing.title:
            yield printable(self._showing.title)
        sides = [self._side(side) for side in _sides(view)]
        players = " against ".join(sides) if len(sides) == 2 else ", ".join(sides)
        yield from self._wrap(f"{rules_in_words(view.rules)}. {players}.")
        if self._showing.point_of_view:
            yield from self._wrap(f"{self._showing.point_of_view}.")
        if any(view.scores):
            yield from self._wrap(f"Starting score: {self._totals(view)}.")
        yield from self._comments(start)

    def _ending(self, view: View) -> str:
        score = self._totals(view)
        if view.is_over:
            return f"{GameOver(view.winners).describe(self._marks)} Final score: {score}."
        seats = view.waiting_for or (view.dealer,)
        waiting = f"{'are' if seats[1:] else 'is'} to {'act' if view.waiting_for else 'deal'}"
        return f"The game is not over: {self._side(seats)} {waiting}. Score: {score}."

    def _passage(self, steps: Sequence[Step]) -> Iterator[str]:
        stand_ins: set[tuple[int, int]] = set()
        for piece in _pieces(steps):
            last = piece[-1]
            if any(isinstance(event, Dealt) for event in last.events):
                yield from self._deal(last)
            else:
                yield from _indented(self._actions(piece, stand_ins))
            for step in piece:
                yield from _indented(self._comments(step))
            yield from _indented(self._result(last))

    def _deal(self, step: Step) -> Iterator[str]:
        yield from self._wrap(f"Hand {step.deal}: {self._prose([step])}")
        rows = [
            (self._names[seat], spell(hand))
            for seat, hand in enumerate(step.scene.hands)
            if self._showing.seat in (..., seat)
        ]
        yield from _indented(columns(rows))

    def _actions(self, steps: Sequence[Step], stand_ins: set[tuple[int, int]]) -> Iterator[str]:
        scene, untold = steps[-1].scene, steps
        if steps[-1].is_play and scene.trick is not None:
            if len(steps) > 1 and _is_lead_that_shows(steps[0]):
                # The rest of the trick is played in sight of these cards, so they come first.
                lead = f"{self._marks[scene.trick.leader]} leads {scene.trick.cards[0]}."
                yield from self._wrap(f"{lead} {self._prose(steps[:1])}")
                yield from self._stand_ins(steps, stand_ins)
                untold = steps[1:]
            yield with_names(self._trick(scene, scene.trick), self._names)
        yield from self._wrap(self._prose(untold))
        yield from self._stand_ins(steps, stand_ins)

    def _stand_ins(self, steps: Sequence[Step], told: set[tuple[int, int]]) -> Iterator[str]:
        """Who plays another seat's cards, said once in a hand."""
        for acted in (step.acted for step in steps):
            if acted and acted.owner is not None and (acted.seat, acted.owner) not in told:
                told.add((acted.seat, acted.owner))
                yield from self._wrap(
                    f"{self._marks[acted.seat]} plays the cards of {self._marks[acted.owner]}."
                )

    def _trick(self, scene: Scene, trick: Trick) -> str:
        plays = [f"{self._marks[s]} {c}" for s, c in zip(trick.seats, trick.cards, strict=True)]
        if trick.cards[0].suit is None and trick.suit is not None:
            plays[0] += f" for {trick.suit.plural}"
        elif scene.view.trump is None and is_trump(trick.cards[0], scene.view):
            plays[0] += " for trumps"
        number = scene.trick_number
        if scene.trick_is_finished and trick.winner is not None:
            return f"Trick {number}: {', '.join(plays)}. {self._marks[trick.winner]} wins."
        return f"Trick {number}: {', '.join(plays)} ..."

    def _prose(self, steps: Sequence[Step]) -> str:
        """What no other line tells."""
        told: list[Told] = [
            (event, step.sentence(event))
            for step in steps
            for event in step.events
            if not isinstance(event, (TrickWon, HandScored, ThrownIn, GameOver))
            and not (step.is_play and isinstance(event, Acted))
        ]
        return paragraph(told, len(self._names))

    def _result(self, step: Step) -> Iterator[str]:
        for event in step.events:
            if isinstance(event, ThrownIn):
                yield step.sentence(event)
            elif isinstance(event, HandScored):
                yield from self._score(step, event)
        if isinstance(step.ruling, Award) and not any(
            isinstance(e, HandScored) for e in step.events
        ):
            yield from self._wrap(f"Score: {self._totals(step.scene.view)}.")

    def _score(self, step: Step, event: HandScored) -> Iterator[str]:
        """A few words for two partnerships, and otherwise a column for each seat."""
        view, result = step.scene.view, event.result
        facts = f"{step.facts}. " if step.facts else ""
        sides = _sides(view)
        decided = in_words(masked(what_decided(event, step.ruling, self._marks), step.unknown))
        if len(sides) == 2:
            if not decided:
                won = result.tricks_won
                shares = [f"{sum(won[s] for s in side)} for {self._side(side)}" for side in sides]
                facts += f"Tricks: {', '.join(shares)}. "
            # Only tricks are known to add up: partners' guesses or lives, say, do not.
            for label, counts in step.scene.tallies.items():
                shares = [
                    f"{n} for {self._marks[s]}" for s, n in enumerate(counts) if n is not None
                ]
                facts += f"{label.capitalize()}: {', '.join(shares)}. " if shares else ""
            yield from self._wrap(f"{facts}{step.sentence(event)} Score: {self._totals(view)}.")
            return
        facts += f"{decided} " if decided else ""
        yield from self._wrap(f"{facts}{result.outcome.replace('_', ' ').capitalize()}:")
        rows = {"tricks": result.tricks_won, **step.scene.tallies}
        table = [["", *self._names]]
        for label, counts in (*rows.items(), ("points", result.points), ("score", result.scores)):
            table.append([label.capitalize(), *["" if n is None else str(n) for n in counts]])
        yield from _indented(columns(table, str.rjust))

    def _totals(self, view: View) -> str:
        scores = {side: view.scores[side[0]] for side in _sides(view)}
        if len(scores) == 2:
            return " to ".join(map(str, scores.values()))
        return ", ".join(f"{score} for {self._side(side)}" for side, score in scores.items())

    def _side(self, seats: Sequence[int]) -> str:
        return listed([self._marks[seat] for seat in seats])

    def _comments(self, step: Step) -> Iterator[str]:
        for note in step.notes:
            about = f" ({with_names(_subject(step), self._names)})" if step.number else ""
            yield from _quoted(f"Note{about}: {note}")
        for remark in step.remarks:
            yield from _quoted(f"Review: {remark}")

    def _lines(self, steps: Iterable[Step]) -> Iterator[str]:
        for step in steps:
            for line in step.lines:
                yield from self._wrap(f"Alternative line, if {_subject(line[0])}:")
                yield from self._passage(line)

    def _wrap(self, text: str) -> Iterator[str]:
        """Break a paragraph between its sentences, and within one only if it is too long."""
        lines: list[str] = []
        for marked in re.split(r"(?<=\.) ", text):
            sentence = with_names(marked, self._names)
            if lines and len(lines[-1]) + len(sentence) < _WIDTH:
                lines[-1] += f" {sentence}"
            else:
                lines.append(sentence)
        for line in lines:
            yield from _wrapped(line)


def _pieces(steps: Sequence[Step]) -> Iterator[list[Step]]:
    """Split steps into deals, tricks, rulings, and the runs of other actions between notes."""
    piece: list[Step] = []
    for step in steps:
        if piece and (step.is_play != piece[-1].is_play or step.ruling):
            yield piece
            piece = []
        piece.append(step)
        if step.is_play:
            is_last = step.scene.trick_is_finished
        else:
            is_last = bool(step.notes or step.remarks) or step.acted is None
        if is_last or step.scene.view.turn is None:
            yield piece
            piece = []
    if piece:
        yield piece


def _is_lead_that_shows(step: Step) -> bool:
    trick = step.scene.trick
    is_lead = trick is not None and len(trick.cards) == 1
    return is_lead and any(isinstance(event, Shown) for event in step.events)


def _subject(step: Step) -> str:
    """The first thing that a step has to say, as a clause."""
    sentences = filter(None, map(step.sentence, step.events))
    clause = in_words(next(sentences, "")).removesuffix(".")
    return clause[:1].lower() + clause[1:] if step.ruling else clause


def _sides(view: View) -> tuple[tuple[int, ...], ...]:
    """Those who share a score for the whole game."""
    return view.rules.sides or tuple((seat,) for seat in range(len(view.scores)))


def _quoted(text: str) -> Iterator[str]:
    """Somebody else's words. Later lines are set in, so that none can pass for one of ours."""
    for number, line in enumerate(text.expandtabs().splitlines()):
        yield from _wrapped(printable(line), 2 * _INDENT if number else "")


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text,
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=2 * _INDENT,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return (_INDENT + line for line in lines)
