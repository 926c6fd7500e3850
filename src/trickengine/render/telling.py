"""A game told in words, as a card player would read it."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, zip_longest

from trickengine.engine import (
    Acted,
    Award,
    Dealt,
    GameOver,
    HandScored,
    Sentence,
    Shown,
    ThrownIn,
    Trick,
    TrickWon,
    View,
)
from trickengine.engine.errors import listed, printable
from trickengine.engine.values.sentences import Passage, SeatName
from trickengine.records.sources import Source
from trickengine.render.auction import grid_of
from trickengine.render.prose import Told, paragraph
from trickengine.render.scene import FACE_DOWN, Hand, Scene, is_trump, spell
from trickengine.render.standing import piles_in_words
from trickengine.render.steps import Onlooker, Remark, Showing, Step, showings
from trickengine.render.wording import (
    NO_WORDS,
    as_sentence,
    columns,
    in_words,
    marks,
    parts_of,
    rules_in_words,
    what_decided,
)

_WIDTH = 96
_DIAGRAM_WIDTH = 44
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
        self._rules = showing.record.state.rules

    def game(self) -> Iterator[str]:
        steps = self._showing.steps()
        last = next(steps)
        yield from self._heading(last)
        for _, group in groupby(steps, key=lambda step: step.deal):
            hand = list(group)
            yield ""
            yield from self._passage(hand, has_grid=True)
            yield from _indented(self._lines([last, *hand[:-1]]))
            last = hand[-1]
        yield from _indented(self._lines([last]))
        yield ""
        yield from self._wrap(*self._ending(last.scene.view))

    def _heading(self, start: Step) -> Iterator[str]:
        view = start.scene.view
        if self._showing.title:
            yield printable(self._showing.title)
        sides = [self._side(side) for side in _sides(view)]
        players = " against ".join(sides) if len(sides) == 2 else ", ".join(sides)
        yield from self._wrap(f"{rules_in_words(view.rules)}.", f"{players}.")
        if self._showing.point_of_view:
            yield from self._wrap(f"{in_words(self._showing.point_of_view, self._names)}.")
        if any(view.scores):
            yield from self._wrap(f"Starting score: {self._totals(view)}.")
        yield from self._comments(start)

    def _ending(self, view: View) -> list[str]:
        score = self._totals(view)
        if view.is_over:
            return [GameOver(view.winners).describe(self._names), f"Final score: {score}."]
        seats = view.waiting_for or (view.dealer,)
        waiting = f"{'are' if seats[1:] else 'is'} to {'act' if view.waiting_for else 'deal'}"
        return [f"The game is not over: {self._side(seats)} {waiting}.", f"Score: {score}."]

    def _passage(self, steps: Sequence[Step], *, has_grid: bool = False) -> Iterator[str]:
        stand_ins: set[tuple[int, int]] = set()
        for piece in _pieces(steps, has_grid=has_grid):
            last = piece[-1]
            if has_grid and last.call:
                yield from _indented(chain(self._auction(piece), self._result(last)))
                continue
            if any(isinstance(event, Dealt) for event in last.events):
                yield from self._deal(last)
            else:
                yield from _indented(self._actions(piece, stand_ins))
            for step in piece:
                yield from _indented(self._comments(step))
            yield from _indented(self._result(last))

    def _deal(self, step: Step) -> Iterator[str]:
        first, *rest = self._prose([step])
        yield from self._wrap(f"Hand {step.deal}: {first}", *rest)
        scene, bottom = step.scene, self._rules.bottom_seat
        badges = self._rules.badges_for(scene.view)
        hands = {
            seat: (self._seat(seat, badges.get(seat)), hand)
            for seat, hand in enumerate(scene.hands)
            if self._showing.seat in (..., seat)
        }
        rows = [(name, spell(hand)) for name, hand in hands.values()]
        if bottom is not None and len(hands) == len(scene.hands) == 4:
            way, rows = -1 if self._rules.anticlockwise else 1, []
            yield from _indented(_diagram([hands[(bottom + way * n) % 4] for n in range(4)]))
        rows += [(name.capitalize(), spell(cards)) for name, cards in scene.piles if any(cards)]
        yield from _indented(columns(rows))

    def _seat(self, seat: int, badge: str | None) -> str:
        """A player's name, with the game's own for the seat and any warning."""
        name, places = self._names[seat], self._rules.seat_names
        tags = [tag for tag in (places and places[seat], badge) if tag and tag != name]
        return f"{name} ({', '.join(tags)})" if tags else name

    def _auction(self, steps: Sequence[Step]) -> Iterator[str]:
        """The grid, and what came of it. A call with a note, such as an alert, has its number."""
        noted = {step.number: n for n, step in enumerate((s for s in steps if s.notes), 1)}
        calls = [
            (step.acted.seat, Sentence("{} ({})", step.call, n) if n else step.call)
            for step in steps
            for n in [noted.get(step.number)]
            if step.acted
        ]
        seats, rows = grid_of(calls, self._rules)
        heads = dict.fromkeys([self._rules.seat_names, tuple(self._names)])
        table = [[names[seat] for seat in seats] for names in heads if names]
        table += [[in_words(call, self._names) for call in row] for row in rows]
        yield from _indented(columns(table))
        for step in steps:
            yield from self._comments(step, noted.get(step.number))
        yield from self._wrap(*self._prose(steps, but_for_actions=True))

    def _actions(self, steps: Sequence[Step], stand_ins: set[tuple[int, int]]) -> Iterator[str]:
        scene, untold = steps[-1].scene, steps
        if steps[-1].is_play and scene.trick is not None:
            if len(steps) > 1 and _is_lead_that_shows(steps[0]):
                # The rest of the trick is played in sight of these cards, so they come first.
                leader = scene.trick.leader
                lead = f"{self._names[leader]} leads {spell([scene.plays(scene.trick)[leader]])}."
                yield from self._wrap(lead, *self._prose(steps[:1]))
                yield from self._stand_ins(steps, stand_ins)
                untold = steps[1:]
            yield self._trick(scene, scene.trick)
        yield from self._wrap(*self._prose(untold))
        yield from self._stand_ins(steps, stand_ins)

    def _stand_ins(self, steps: Sequence[Step], told: set[tuple[int, int]]) -> Iterator[str]:
        """Who plays another seat's cards, said once in a hand."""
        for acted in (step.acted for step in steps):
            if acted and acted.owner is not None and (acted.seat, acted.owner) not in told:
                told.add((acted.seat, acted.owner))
                yield from self._wrap(
                    f"{self._names[acted.seat]} plays the cards of {self._names[acted.owner]}."
                )

    def _trick(self, scene: Scene, trick: Trick) -> str:
        cards = scene.plays(trick)
        plays = [f"{self._names[seat]} {spell([card])}" for seat, card in cards.items()]
        lead = cards[trick.leader]
        is_suitless = lead.suit is None if lead else trick.leader in trick.face_down
        if is_suitless and trick.suit is not None:
            plays[0] += f" for {trick.suit.plural}"
        elif lead and scene.view.trump is None and is_trump(lead, scene.view):
            plays[0] += " for trumps"
        number = scene.trick_number
        if scene.trick_is_finished and trick.winner is not None:
            return f"Trick {number}: {', '.join(plays)}. {self._names[trick.winner]} wins."
        return f"Trick {number}: {', '.join(plays)} ..."

    def _prose(self, steps: Sequence[Step], *, but_for_actions: bool = False) -> list[str]:
        """What no other line tells."""
        told: list[Told] = [
            (event, step.sentence(event))
            for step in steps
            for event in step.events
            if not isinstance(event, (TrickWon, HandScored, ThrownIn, GameOver))
            and not ((but_for_actions or step.is_play) and isinstance(event, Acted))
        ]
        return self._words(*(step.gap for step in steps), *paragraph(told, self._rules))

    def _words(self, *sentences: object) -> list[str]:
        """The text of each whole sentence."""
        texts = []
        for sentence in sentences:
            if isinstance(sentence, Passage):
                texts += self._words(*sentence.values)
            elif sentence:
                texts.append(in_words(Sentence("{}", sentence), self._names))
        return texts

    def _result(self, step: Step) -> Iterator[str]:
        for event in step.events:
            if isinstance(event, ThrownIn):
                yield from self._words(step.sentence(event))
            elif isinstance(event, HandScored):
                yield from self._score(step, event)
        if isinstance(step.ruling, Award) and not any(
            isinstance(e, HandScored) for e in step.events
        ):
            yield from self._wrap(f"Score: {self._totals(step.scene.view)}.")

    def _score(self, step: Step, event: HandScored) -> Iterator[str]:
        """A few words for two partnerships, and otherwise a column for each seat."""
        view, result = step.scene.view, event.result
        facts = [f"{in_words(line, self._names)}."] if (line := step.facts) else []
        piles = piles_in_words(step.scene, only_known=True)
        facts += [f"{in_words(pile, self._names)}." for pile in piles]
        sides = _sides(view)
        decided = what_decided(event, step.ruling, marks(view.rules.players))
        if len(sides) == 2:
            if not decided and any(result.tricks_won):
                won = result.tricks_won
                shares = [f"{sum(won[s] for s in side)} for {self._side(side)}" for side in sides]
                facts.append(f"Tricks: {', '.join(shares)}.")
            # Only tricks are known to add up: partners' guesses or lives, say, do not.
            for label, counts in step.scene.tallies.items():
                shares = [
                    f"{n} for {self._names[s]}" for s, n in enumerate(counts) if n is not None
                ]
                facts += [f"{label.capitalize()}: {', '.join(shares)}."] if shares else []
            facts += self._words(step.sentence(event))
            yield from self._wrap(*facts, f"Score: {self._totals(view)}.")
            return
        facts += self._words(as_sentence(decided, view.rules, step.unknown))
        yield from self._wrap(*facts, f"{result.outcome.replace('_', ' ').capitalize()}:")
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
        return listed([self._names[seat] for seat in seats])

    def _comments(self, step: Step, number: int | None = None) -> Iterator[str]:
        for note in step.notes:
            about = f" ({self._subject(step)})" if step.number else ""
            about = f" {number}{about}" if number else about
            yield from _quoted(f"Note{about}: {note}")
        for remark in step.remarks:
            yield from _quoted(f"Review: {remark}")

    def _lines(self, steps: Iterable[Step]) -> Iterator[str]:
        for step in steps:
            for line in step.lines:
                yield from self._wrap(f"Alternative line, if {self._subject(line[0])}:")
                yield from self._passage(line)

    def _subject(self, step: Step) -> str:
        """The first thing that a step has to say, as a clause."""
        sentence = next(filter(None, map(step.sentence, step.events)), NO_WORDS)
        clause = in_words(sentence, self._names).removesuffix(".")
        if step.ruling and not isinstance(next(parts_of(sentence)), SeatName):
            return clause[:1].lower() + clause[1:]
        return clause

    def _wrap(self, *sentences: str) -> Iterator[str]:
        """Break a paragraph between its sentences, and within one only if it is too long."""
        lines: list[str] = []
        for sentence in sentences:
            if lines and len(lines[-1]) + len(sentence) < _WIDTH:
                lines[-1] += f" {sentence}"
            else:
                lines.append(sentence)
        for line in lines:
            yield from _wrapped(line)


def _diagram(hands: Sequence[tuple[str, Hand]]) -> list[str]:
    """Four named hands, clockwise from the bottom, laid out as they sit with a line for a suit."""

    def block(name: str, hand: Hand) -> list[str]:
        known = sorted(filter(None, hand), reverse=True)
        suits = [spell([*cards]) for _, cards in groupby(known, key=lambda card: card.suit)]
        return [name, *suits, *filter(None, [" ".join([FACE_DOWN] * hand.count(None))])]

    bottom, left, top, right = (block(*hand) for hand in hands)
    width = max(_DIAGRAM_WIDTH, *(len(line) + 2 for line in left))
    across = [f"{a:{width}}{b}".rstrip() for a, b in zip_longest(left, right, fillvalue="")]
    margin = " " * (width // 2)
    return [*(margin + line for line in top), *across, *(margin + line for line in bottom)]


def _pieces(steps: Sequence[Step], *, has_grid: bool) -> Iterator[list[Step]]:
    """Split steps into deals, auctions, tricks, rulings, and other actions between notes."""
    piece: list[Step] = []
    kind = None
    for step in steps:
        is_call = has_grid and bool(step.call)
        if piece and ((step.is_play, is_call) != kind or step.ruling):
            yield piece
            piece = []
        piece.append(step)
        kind = step.is_play, is_call
        if is_call:
            is_last = False
        elif step.is_play:
            is_last = step.scene.trick_is_finished
        else:
            is_last = bool(step.notes or step.remarks) or step.acted is None
        if is_last or step.scene.view.turn is None:
            yield piece
            piece = []
    if piece:
        yield piece


def _is_lead_that_shows(step: Step) -> bool:
    is_lead = len(step.scene.plays(step.scene.trick)) == 1
    return is_lead and any(isinstance(event, Shown) for event in step.events)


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
