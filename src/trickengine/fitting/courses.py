"""Following a script through the game's own rules, to learn what it demands of the deal.

The rules need a whole deal, so a course has one that stands in. When an action is refused, the
solver finds another that also gives the seat what it needs, and the hand is played again. A game
may read more from the deal than who holds which card: trump from a card turned up, or the leader
from the two of clubs. Each such reading is a course of its own.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

import attrs

from trickengine.cards import Card, CardSet
from trickengine.cards.card import NO_GROUP
from trickengine.cards.cardset import mask_of
from trickengine.cards.masks import size_of
from trickengine.cards.rows import row_of
from trickengine.engine import (
    Action,
    Deal,
    Discard,
    Moved,
    Play,
    ShowedVoid,
    Shown,
    State,
    Stated,
    Statement,
)
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.card_moves import CardMove, notes_since
from trickengine.engine.hand.phase import (
    Phase,
    TrickPhase,
    each_seats_phase,
    is_jump_bid,
    refuse,
    table_of,
)
from trickengine.engine.match.house_rules import advanced
from trickengine.engine.match.out_of_turn import Interruption, check_needs_no_seat
from trickengine.engine.values.actions import cards_named
from trickengine.engine.values.refusals import Refusal
from trickengine.fitting.demands import (
    ANY_CARD,
    TURNED,
    UNDEALT,
    Carries,
    Demand,
    Draws,
    Holds,
    Lacks,
    Meets,
    Takes,
    Trace,
    cards_at,
    deal_from,
    excused,
    pile_number,
)
from trickengine.fitting.script import Cue
from trickengine.fitting.solver import DealSolver, Solution
from trickengine.primitives.trick_play import TrickPlay

# A rule may ask something of a hand without saying what. Only other deals can then meet it.
MOST_BLIND_TRIES = 40


class TakenAction(NamedTuple):
    """An action as a course took it, or the deal. It ``is_open`` if other cards could do as well.

    ``loose`` is its ``demands`` without the cards that the deal happened to bring to light.
    """

    seat: int
    action: Action
    demands: tuple[Demand, ...]
    loose: tuple[Demand, ...]
    is_open: bool = False


class Walk(NamedTuple):
    """One course: its ``turns`` from the deal on, the ``cards`` of that deal, and its ``phase``."""

    cards: Sequence[int]
    turns: tuple[TakenAction, ...]
    phase: Phase

    @property
    def trace(self) -> Trace:
        """What it demands."""
        return [turn.demands for turn in self.turns]

    @property
    def waiting_for(self) -> list[int]:
        """The seats that may act."""
        return [phase.turn for phase in each_seats_phase(self.phase)]

    @property
    def outlook(self) -> object:
        """What the game has made of the deal, beside the demands."""
        return self.waiting_for, self.phase.table.trump


class Walker:
    """Takes courses on from the state ``before`` a deal. A ``lenient`` one walks past revokes."""

    def __init__(
        self, before: State, solver: DealSolver, rng: Random, *, lenient: bool, patience: int
    ) -> None:
        self.before = before
        self.solver = solver
        self.rng = rng
        self._lenient = lenient
        self._most_tries = patience

    def dealt(self, cards: Sequence[int]) -> Walk:
        """The course that has only the deal of these cards."""
        deal = self._deal(cards)
        phase = self.before.apply(deal).current_phase
        demands, loose = _effects(None, phase, deal, Cue(deal))
        # Where the record names the cards that the deal turns up, no others need be tried.
        drawn = self.solver.places[self.solver.dealt : len(cards) - len(phase.table.undealt)]
        if all(isinstance(each, Draws) for each in demands) and set(map(size_of, drawn)) == {1}:
            loose = demands
        return Walk(cards, (TakenAction(-1, deal, demands, loose),), phase)

    def replayed(
        self, turns: Sequence[TakenAction], solution: Solution, line: int = 0, strict: int = 0
    ) -> Walk | None:
        """These turns under another deal, if the same seats can take them.

        Even a lenient walk takes no revoke in the first ``strict`` turns.
        """
        self.solver.spend(4 * len(turns))
        deal = self._deal(solution.cards)
        phase = self.before.apply(deal).current_phase
        again = [turns[0]._replace(action=deal)]
        chosen = iter(solution.chosen[line])
        for turn in turns[1:]:
            own = seats_phase(phase, turn.seat, turn.action)
            if own is not None and turn.is_open:
                bits = [solution.cards[place] for place in next(chosen)]
                cards = CardSet(self._cards(bits))
                fitting = [a for a in _alike(own, turn.action.verb) if cards_named(a) == cards]
                if fitting and turn.action not in fitting:
                    turn = turn._replace(action=fitting[0])
            action = own and _allowed(own, turn.action, self._lenient and len(again) >= strict)
            if own is None or action is None:
                return None
            phase = advanced(own, action)
            again.append(turn)
        return Walk(solution.cards, tuple(again), phase)

    def cut(self, walk: Walk, count: int) -> Walk:
        """The first turns of a course, under the same deal."""
        chosen = [
            tuple([self._cards(walk.cards).index(card) for card in cards_named(turn.action)])
            for turn in walk.turns
            if turn.is_open
        ]
        start = self.replayed(walk.turns[:count], Solution(walk.cards, [tuple(chosen)]))
        assert start is not None
        return start

    def after(self, walk: Walk, cue: Cue, later: Sequence[Cue]) -> Iterator[Walk]:
        """The courses that a cue leads to. Raises ``IllegalActionError`` if there is none."""
        waiting = walk.waiting_for
        if not waiting:
            raise Refusal("wrong_phase", "The hand is already over.").error()
        seats = [seat for seat in waiting if cue.seat in (None, seat)]
        if self.before.rules.has_actions_out_of_turn:
            if cue.seat is None:
                check_needs_no_seat(walk.phase, cue.action)
            elif seats_phase(walk.phase, cue.seat, cue.action) is not None:
                seats = [cue.seat]
        if isinstance(cue.action, Mapping):
            seats = [seat for seat in seats if seat in cue.action]
        if not seats:
            sentence = "It is seat {waiting_for}'s turn, not yours."
            raise Refusal("not_your_turn", sentence, waiting_for=tuple(waiting)).error()
        refusals = []
        for seat in seats:
            is_able = False
            for choice in self._choices(walk, seat, cue):
                try:
                    taken = self._take(walk, seat, choice, later)
                except IllegalActionError as refusal:
                    refusals.append(refusal)
                else:
                    is_able = True
                    yield taken
            if is_able:
                return
        raise refusals[0] if refusals else no_such_card()

    def others(self, walk: Walk, cue: Cue | None, *, is_turn_open: bool) -> Iterator[Walk]:
        """The courses that part from this one at its last turn, by where the unseen cards lie.

        Every card is tried in every hand, and turned up, wherever the demands allow that. So is a
        deal against each statement, as the game may then have stated something else.
        """
        *earlier, last = walk.turns
        trace = self._binding([*walk.trace[:-1], last.loose])
        known = [(last.demands, walk.outlook)]
        piles, liked = [TURNED], walk.cards
        sights = set(last.demands) - set(last.loose)
        if is_turn_open or not all(isinstance(sight, Draws) for sight in sights):
            piles, liked = [TURNED, *range(self.before.rules.players)], ()
        solutions = []
        if is_turn_open or not all(isinstance(sight, Meets) for sight in sights):
            solutions = [each for _, each in self.solver.spread(trace, piles, liked, self.rng)]
        for stated in (each for each in last.demands if isinstance(each, Meets) and each in sights):
            denied = [*trace[:-1], [*_before(stated, last), Meets(stated.pile, ~stated.statement)]]
            solutions += filter(None, [self.solver.solve(self._binding(denied), liked=walk.cards)])
        # A turned card of the same suit is the likeliest to leave the play as it was.
        top = slice(self.solver.dealt, self.solver.dealt + 1)
        suits = [card.suit for card in self._cards(walk.cards[top])]
        solutions.sort(
            key=lambda each: [card.suit for card in self._cards(each.cards[top])] != suits
        )
        for solution in solutions:
            if cue is None:
                other = self.dealt(solution.cards)
            else:
                whole = self.replayed(walk.turns, solution)
                if whole and not sights and whole.outlook == walk.outlook:
                    continue
                start = whole and self.replayed(earlier, solution)
                if whole is None or start is None:
                    continue
                other = _taken(start, last.seat, whole.turns[-1].action, cue, ())
            if (other.turns[-1].demands, other.outlook) not in known and _is_shown(other, cue):
                known.append((other.turns[-1].demands, other.outlook))
                yield other

    def _choices(self, walk: Walk, seat: int, cue: Cue) -> Iterator[Cue]:
        """The cue; or each action that it may be, where later play could tell them apart."""
        if not isinstance(cue.action, str):
            given = cue.action
            yield cue if isinstance(given, Action) else attrs.evolve(cue, action=given[seat])
            return
        own = seats_phase(walk.phase, seat, cue.action)
        assert own is not None
        actions = _alike(own, cue.action)
        if cue.action == Play.verb:
            actions += [Play(card) for card in self.before.rules.pack]
        elif not actions or _moves_its_cards(own, actions[0]):
            yield cue
            return
        for action in dict.fromkeys([cue.guess, *actions] if cue.guess else actions):
            if _has_cards(action, cue.cards):
                yield attrs.evolve(cue, action=action)

    def _take(self, walk: Walk, seat: int, cue: Cue, later: Sequence[Cue]) -> Walk:
        """Take an action, with the cards moved to wherever it needs them."""
        needs: list[Demand] = []
        blind_tries = 0
        while True:
            own = seats_phase(walk.phase, seat, cue.action)
            assert own is not None
            action = self._action(own, cue)
            if action is not None:
                break
            refusal = _refusal(own, cue)
            need = _need(own, cue, refusal)
            if need is None or need in needs:
                blind_tries += 1
                if blind_tries > self._patience(own, cue):
                    raise refusal
            else:
                needs.append(need)
            # Serving the later plays at once spares playing the hand again for each card.
            hopes = [] if blind_tries else _later_plays(own, [cue, *later])
            again = self._redealt(walk, needs + hopes) if hopes else None
            again = again or self._redealt(walk, needs, shuffled=blind_tries > 0)
            if again is None:
                raise self._against_a_statement(walk, needs) or refusal
            walk = again
        named = needs and Holds(owner_of(own), mask_of(cards_named(action)))
        held = tuple([need for need in needs if isinstance(need, Holds) and need != named])
        taken = _taken(walk, seat, action, cue, held)
        shown = taken if _is_shown(taken, cue) else self._redealt(taken, [])
        if shown is None:
            raise IllegalActionError("card_not_held", "No deal gives a seat the cards shown.")
        return shown

    def _against_a_statement(self, walk: Walk, needs: list[Demand]) -> IllegalActionError | None:
        """The refusal of cards that a seat could hold, but for what an earlier action stated."""
        if not needs or not all(isinstance(need, Holds) for need in needs):
            return None
        for number, turn in enumerate(walk.turns[1:], 1):
            trace = [*walk.trace, needs]
            trace[number] = [each for each in turn.demands if not isinstance(each, Meets)]
            if len(trace[number]) < len(turn.demands) and self.solver.solve(self._binding(trace)):
                sentence = "You cannot hold that, or seat {seat} had no hand for its '{action}'."
                return Refusal(
                    "card_not_held", sentence, seat=turn.seat, action=turn.action
                ).error()
        return None

    def _patience(self, own: Phase, cue: Cue) -> int:
        """How many other deals to try for an action whose needs are not known."""
        if isinstance(cue.action, Play) and not isinstance(own, TrickPhase):
            return 0
        return self._most_tries

    def _redealt(self, walk: Walk, needs: list[Demand], shuffled: bool = False) -> Walk | None:
        """The same course under a deal that meets these needs too."""
        trace, liked = self._binding([*walk.trace, needs]), walk.cards
        for tries in range(MOST_BLIND_TRIES):
            if shuffled or tries:
                liked = self.rng.sample(liked, len(liked))
            solution = self.solver.solve(trace, liked=liked, rng=self.rng)
            if solution is None:
                break
            again = self.replayed(walk.turns, solution)
            # With no needs it is for the cards that the last turn shows, which may move the lead.
            if again is not None and (again.outlook == walk.outlook or not (needs or shuffled)):
                return again
        return None

    def _action(self, own: Phase, cue: Cue) -> Action | None:
        """An action that fits the cue, if the present deal allows one."""
        if isinstance(cue.action, Action):
            return _allowed(own, cue.action, self._lenient)
        fitting = [each for each in _alike(own, str(cue.action)) if _has_cards(each, cue.cards)]
        return min(fitting, key=lambda action: action != cue.guess, default=None)

    def _binding(self, trace: Trace) -> Trace:
        return excused(trace, 0) if self._lenient else trace

    def _deal(self, cards: Sequence[int]) -> Deal:
        return deal_from(self._cards(cards), map(len, self.solver.hands))

    def _cards(self, bits: Sequence[int]) -> list[Card]:
        return cards_at(bits, self.before.rules.pack.origin)


def seats_phase(phase: Phase, seat: int, action: object) -> Phase | None:
    """The phase in which a seat acts: its turn, or else one for an action or a verb out of turn."""
    own = next((each for each in each_seats_phase(phase) if each.turn == seat), None)
    table = phase.table
    if not table.rules.has_actions_out_of_turn or not 0 <= seat < table.players:
        return own
    if action == Play.verb or isinstance(action, Play | Mapping):
        return own
    # Another deal may let a seat say what this one does not even list for it.
    interruption = Interruption(phase, seat)
    is_listed = any(action in (each, each.verb) for each in interruption.listed)
    return interruption if is_listed or own is None else own


def owner_of(own: Phase) -> int:
    """Whose cards the seat to act uses."""
    return own.owner() if isinstance(own, TrickPhase) else own.turn


def is_revoke(own: Phase, action: object) -> bool:
    """Whether an action plays a card that the seat holds, while it holds one that it must play."""
    if not (isinstance(own, TrickPhase) and isinstance(action, Play)):
        return False
    hand = table_of(own).hand(own.owner())
    return action.card in hand and not action.suit and bool(mask_of(hand) & _void(own, action))


def no_such_card() -> IllegalActionError:
    """The refusal of an action whose cards are left open."""
    return IllegalActionError("card_not_held", "You hold no such card.")


def listed_in(own: Phase, action: Action) -> Action | None:
    """The action as the phase lists it, which is how a phase must be given it."""
    legal: tuple[Action, ...] = own.legal
    for listed in legal:
        if listed is action:
            return listed
    if action in legal:
        return legal[legal.index(action)]
    return action if is_jump_bid(own, action) else None


def _allowed(own: Phase, action: Action, may_revoke: bool) -> Action | None:
    return listed_in(own, action) or (action if may_revoke and is_revoke(own, action) else None)


def _alike(own: Phase, verb: str) -> list[Action]:
    return [action for action in own.legal if action.verb == verb]


def _before(stated: Meets, turn: TakenAction) -> Sequence[Demand]:
    """What a turn demands up to one of its statements."""
    return turn.demands[: turn.demands.index(stated)]


def _has_cards(action: Action, cards: Sequence[CardSet]) -> bool:
    """Whether an action names one card from each of these sets, if any are given."""

    def fits(named: CardSet, sets: Sequence[CardSet]) -> bool:
        return not sets or any(fits(named - card, sets[1:]) for card in named & sets[0])

    named = cards_named(action)
    return len(cards) in (0, len(named)) and fits(named, cards)


def _moves_its_cards(own: Phase, action: Action) -> bool:
    demands, _ = _effects(own, advanced(own, action), action, Cue(action.verb))
    return any(isinstance(each, Carries) and each.is_chosen for each in demands)


def _is_shown(walk: Walk, cue: Cue | None) -> bool:
    if cue is None or not cue.shows:
        return True
    return all(cards <= table_of(walk.phase).hand(seat) for seat, cards in cue.shows.items())


def _refusal(own: Phase, cue: Cue) -> IllegalActionError:
    if isinstance(cue.action, Action):
        return refuse(own, cue.action)
    if cue.cards:
        return no_such_card()
    return Refusal("wrong_phase", "This is no time for '{verb}'.", verb=cue.action).error()


def _need(own: Phase, cue: Cue, refusal: IllegalActionError) -> Demand | None:
    """What a refused action needs of the seat's hand, as far as the rules say."""
    seat, action = owner_of(own), cue.action
    if not isinstance(action, Action):
        offer = own.face_down() if isinstance(own, TrickPlay) and action == Discard.verb else None
        cards = cue.cards or ([offer.among] if offer is not None and offer.among else [])
        return Carries(seat, seat, tuple(map(mask_of, cards))) if cards else None
    hand, named = table_of(own).hand(seat), cards_named(action)
    if isinstance(needs := refusal.details.get("needs"), Statement):
        return Meets(seat, needs)
    # The refusal of an action that names no card, such as a marriage, says which it takes.
    missing = refusal.details.get("cards") if refusal.code == "card_not_held" else None
    if isinstance(missing, CardSet):
        return Holds(seat, mask_of(named | missing))
    if not named <= hand and refusal.code in ("card_not_held", "not_allowed"):
        return Holds(seat, mask_of(named))
    void = _void(own, action)
    return Lacks(seat, void) if void & mask_of(hand) else None


def _later_plays(own: Phase, cues: Sequence[Cue]) -> list[Demand]:
    """What the cues after the first will most likely need, as far as their seats can be told."""
    if not isinstance(own, TrickPlay):
        return []
    kernel, seats, cards, number = own.kernel, own.seats, own.cards, len(own.finished)
    hopes: list[Demand] = []
    for cue in cues:
        if len(cards) == len(seats):
            number, led = number + 1, kernel.group_led(cards[0])
            if kernel.hooks.after_trick or led == NO_GROUP:
                break
            seats, cards = kernel.orders[seats[kernel.winner(number, row_of(cards), led)]], ()
        seat = seats[len(cards)]
        play = cue.action.get(seat) if isinstance(cue.action, Mapping) else cue.action
        if not (isinstance(play, Play) and play.card in own.table.rules.pack):
            break
        hopes.append(Holds(seat, play.card.bit))
        cards += (play.card,)
    return hopes[1:]


def _void(own: Phase, action: Action) -> int:
    """The cards that would forbid a play, if the seat held any."""
    is_play = isinstance(action, Play)
    proof = own.proof_of(action) if is_play and isinstance(own, TrickPhase) else None
    return mask_of(proof.cards) if isinstance(proof, ShowedVoid) else 0


def _taken(walk: Walk, seat: int, action: Action, cue: Cue, needs: tuple[Demand, ...]) -> Walk:
    own = seats_phase(walk.phase, seat, action)
    assert own is not None
    action = listed_in(own, action) or action
    phase = advanced(own, action)
    if isinstance(action, Play) and isinstance(own, TrickPhase):
        void = _void(own, action)
        played = Holds(own.owner(), action.card.bit, is_played=True)
        needs = (Lacks(own.owner(), void), played) if void else (played,)
    demands, loose = _effects(own, phase, action, cue)
    shows = tuple([Holds(holder, mask_of(cards)) for holder, cards in cue.shows.items()])
    is_open = any(isinstance(each, Carries) and each.is_chosen for each in demands)
    turn = TakenAction(seat, action, needs + demands + shows, needs + loose + shows, is_open)
    return Walk(walk.cards, (*walk.turns, turn), phase)


def _effects(
    own: Phase | None, after: Phase, action: Action, cue: Cue
) -> tuple[tuple[Demand, ...], tuple[Demand, ...]]:
    """The demands of the cards that an action moved or showed, and the loose form of those."""
    demands: list[Demand] = []
    loose: list[Demand] = []
    if own is not None and own.table is after.table:
        return (), ()
    known = None if own is None else own.table.latest_note
    for note in notes_since(after.table.latest_note, known):
        event = note.in_full()
        if isinstance(note, CardMove) and (part := _part_of_turned(note, action)) is not None:
            demands.append(part)
            loose.append(part)
            continue
        if isinstance(event, Shown) and event.cards != table_of(after).hand(event.seat):
            demands.append(Holds(event.seat, mask_of(event.cards)))
        elif isinstance(event, Stated):
            demands.append(Meets(event.seat, event.statement))
        elif isinstance(event, ShowedVoid):
            demands.append(Meets(event.seat, Statement.none_of(event.cards)))
            loose.append(demands[-1])
        # No later action can tell whose winnings a card lies in.
        elif isinstance(event, Moved) and event.cards and event.source.kind != "won":
            exact, vague = _move(event, event.cards, own, action, cue)
            demands.append(exact)
            loose.append(vague)
    # One card that stays turned up may make trump. A whole talon, or a prize, is left as open as
    # a draw, since each card that it might be would be a course of its own.
    turned = [each for each in loose if isinstance(each, Draws) and each.target == TURNED]
    if len(turned) > 1 or (turned and after.table.moves_to_winnings and not after.table.turned):
        demands = [b if b in turned else a for a, b in zip(demands, loose, strict=True)]
    return tuple(demands), tuple(loose)


def _part_of_turned(move: CardMove, action: Action) -> Demand | None:
    """The demand of a move that leaves some cards turned up. It goes by name, or else by place."""
    if move.source.kind != "turned":
        return None
    lying: list[tuple[int, Card]] = []
    taken: list[int] = []
    depth = 0
    for note in notes_since(move, None):
        if isinstance(note, CardMove) and note.source.kind == "undealt":
            lying += [(depth, card) for card in note.cards if note.target.kind == "turned"]
            depth += len(note.cards)
        elif isinstance(note, CardMove) and note.source.kind == "turned":
            taken, left = [], note.cards
            for place, card in list(lying):
                if card in left:
                    taken.append(place)
                    lying.remove((place, card))
                    left -= card
    if not lying:
        return None
    target = pile_number(move.target)
    if move.cards <= cards_named(action):
        return Carries(TURNED, target, tuple(card.bit for card in move.cards))
    return Takes(target, tuple(taken))


def _move(
    event: Moved, cards: CardSet, own: Phase | None, action: Action, cue: Cue
) -> tuple[Demand, Demand]:
    source, target = pile_number(event.source), pile_number(event.target)
    if source == UNDEALT:
        drawn = Draws(target, len(cards))
        return Draws(target, len(cards), mask_of(cards)) if target == TURNED else drawn, drawn
    any_cards = Carries(source, target, (ANY_CARD,) * len(cards))
    these_cards = Carries(source, target, tuple(card.bit for card in cards), liked=mask_of(cards))
    if event.source.kind != "hand" and event.target.kind != "trick":
        return any_cards, any_cards
    if own is None or not cards <= cards_named(action):
        is_whole_hand = own is not None and cards == table_of(own).hand(source)
        return any_cards if is_whole_hand else these_cards, any_cards
    if isinstance(cue.action, str) and cards == cards_named(action):
        limit = event.among
        # Where other cards may go too, but face up, ``among`` does not limit the choice.
        is_limit = limit and all(cards_named(each) <= limit for each in _alike(own, action.verb))
        among = mask_of(limit) if limit and is_limit else ANY_CARD
        masks = [mask_of(each) & among for each in cue.cards] or [among] * len(cards)
        these_cards = Carries(source, target, tuple(masks), True, mask_of(cards))
    return these_cards, these_cards
