"""Finding the mistakes in a recorded game."""

import contextlib
from collections.abc import Iterator
from typing import Any

import attrs

from trickengine.analysis.progress import Progress, reporter
from trickengine.analysis.reasons import BARE
from trickengine.analysis.reviews.decisions import Decision, decisions
from trickengine.analysis.reviews.verdicts import (
    NoVerdictError,
    Verdict,
    with_foresight,
    with_hindsight,
)
from trickengine.bots.playing import at_least_one
from trickengine.engine import Action, Reason
from trickengine.records.record import Record
from trickengine.records.sources import Source, only_record_in
from trickengine.search.deadlines import Deadline, checked_seconds
from trickengine.search.determinization import speaks_to_partner
from trickengine.search.self_play import usual_gain

# A decision is costly from this share of what an ordinary hand is worth.
_COSTLY = 0.25
# The default effort shares this out over the game. An action counts as its cards held, squared.
_WORK = 3_200_000
_LEAST_EFFORT = 4
_MOST_EFFORT = 64


@attrs.frozen
class Remark:
    """A costly decision: ``seat`` chose ``action`` where ``better`` was open to it.

    The action brought the game to ``step``. ``deal`` and ``trick`` count from 1, and ``trick``
    is ``None`` outside the play. ``loss`` is in points against the rivals: those expected, or
    with ``hindsight`` those lost on the real cards. ``tag`` names a mistake that the game knows.
    ``chance_lost`` is how much a mistake lowered the chance of winning a game that has an end.
    ``reason`` is something true of ``better`` that the seat could see, even in hindsight.
    """

    step: int
    deal: int
    trick: int | None
    seat: int
    action: Action
    better: Action
    loss: float
    hindsight: bool
    tag: str | None
    sentence: str
    chance_lost: float | None = None
    reason: Reason = attrs.field(factory=lambda: BARE, kw_only=True)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, with the actions as text."""
        fields = attrs.asdict(self, recurse=False)
        actions = {"action": str(self.action), "better": str(self.better)}
        return {**fields, **actions, "reason": self.reason.to_dict()}


@attrs.frozen
class Review:
    """What ``review`` found. Iterating gives the remarks of both kinds, in the order of play.

    ``mistakes`` are judged by what the seat could know; ``hindsight`` holds what shows only with
    all cards open. Of the decisions that offered a choice, ``judged`` were weighed.
    The ``skipped`` are calls that a partner builds on, decisions on partly assumed cards, and those
    that could not be settled with the effort or in the time.
    """

    mistakes: tuple[Remark, ...]
    hindsight: tuple[Remark, ...]
    judged: int
    skipped: int

    def __iter__(self) -> Iterator[Remark]:
        return iter(sorted((*self.mistakes, *self.hindsight), key=lambda remark: remark.step))

    def __len__(self) -> int:
        return len(self.mistakes) + len(self.hindsight)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return {
            "mistakes": [remark.to_dict() for remark in self.mistakes],
            "hindsight": [remark.to_dict() for remark in self.hindsight],
            "judged": self.judged,
            "skipped": self.skipped,
        }


def review(
    game: Source,
    seat: int | None = None,
    *,
    effort: int | None = None,
    progress: bool | Progress = False,
    seconds: float | None = None,
) -> Review:
    """Find the costly decisions of one seat, or of all. The same call gives the same review.

    ``game`` is a state, a record or the path of one. ``effort`` is how many deals are imagined
    for a first look at each decision. By default it falls as the game gets longer, so that a whole
    match takes under a minute. ``progress`` is as for ``simulate``, and counts decisions.
    One that cannot be settled within ``seconds`` is skipped, so the review may then vary.
    """
    limit = checked_seconds(seconds)
    record = only_record_in(game, "review")
    if seat is not None:
        record.state.hand(seat)  # refuses a seat that the game lacks
    effort = _usual_effort(record) if effort is None else at_least_one("effort", effort)
    wanted = [decision for decision in decisions(record) if seat in (None, decision.seat)]
    remarks: list[Remark] = []
    judged = 0
    names = record.names
    with reporter(progress, "decisions") as report:
        for done, decision in enumerate(wanted, 1):
            deadline, mistake = Deadline(limit), None
            with contextlib.suppress(NoVerdictError):
                mistake = _mistake(decision, effort, names[decision.seat], deadline)
                judged += 1
            with deadline.binding_the_solver():
                remark = mistake or _in_hindsight(decision, names[decision.seat])
            remarks += [remark] if remark else []
            report(done, len(wanted))
    return Review(
        tuple(remark for remark in remarks if not remark.hindsight),
        tuple(remark for remark in remarks if remark.hindsight),
        judged,
        len(wanted) - judged,
    )


def _usual_effort(record: Record) -> int:
    """This reads only what is public, so that one seat's review tells nothing of the others."""
    work = sum(sum(state.hand_sizes) ** 2 for state in record.states())
    return max(_LEAST_EFFORT, min(_WORK // max(work, 1), _MOST_EFFORT))


def _mistake(decision: Decision, effort: int, player: str, deadline: Deadline) -> Remark | None:
    state, action = decision.state, decision.action
    if speaks_to_partner(state.current_phase) or not (views := decision.views()):
        raise NoVerdictError
    min_loss = _COSTLY * usual_gain(state.rules)
    if not (verdict := with_foresight(views, action, effort, min_loss, deadline)):
        return None
    better = f"'{verdict.better}' {_how_much_better(verdict, min_loss)}"
    sentence = f"{player} {action.describe()}, but {better}."
    sentence += f" {verdict.advice.sentence}" if verdict.advice else ""
    return _remark(decision, verdict, sentence, hindsight=False)


def _in_hindsight(decision: Decision, player: str) -> Remark | None:
    action = decision.action
    if not (decision.are_hands_known() and (verdict := with_hindsight(decision.state, action))):
        return None
    sentence = (
        f"{player} {action.describe()}; with all cards open, '{verdict.better}' would have been "
        f"better by {_points(verdict.loss)}."
    )
    return _remark(decision, verdict, sentence, hindsight=True)


def _remark(decision: Decision, verdict: Verdict, sentence: str, *, hindsight: bool) -> Remark:
    state = decision.state
    return Remark(
        step=state.step + 1,
        deal=decision.deal,
        trick=None if state.trick is None else len(state.tricks) + 1,
        seat=decision.seat,
        action=decision.action,
        better=verdict.better,
        loss=round(verdict.loss, 2),
        hindsight=hindsight,
        tag=verdict.advice.tag if verdict.advice else None,
        sentence=sentence,
        chance_lost=verdict.chance_lost and round(verdict.chance_lost, 4),
        reason=decision.reason_for(verdict.better),
    )


def _how_much_better(verdict: Verdict, min_loss: float) -> str:
    if verdict.chance_lost is None or verdict.chance_lost < 0.015 or verdict.loss >= min_loss / 2:
        return f"is better by about {_points(verdict.loss)}"
    return f"wins about {100 * verdict.chance_lost:.0f} more games in 100"


def _points(loss: float) -> str:
    number = f"{loss:.1f}".removesuffix(".0")
    return f"{number} point{'s' * (number != '1')}"
