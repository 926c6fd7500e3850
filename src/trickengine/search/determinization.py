"""Determinization: the deals that a seat imagines, and how all act in them before the tricks."""

from random import Random
from typing import Any

from trickengine.cards import CardSet
from trickengine.engine import Acted, Action, Pass, Phase, Play, State, View
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.game.strategy import basic_action, basic_choice
from trickengine.engine.hand.deals import hand_sizes
from trickengine.engine.hand.phase import NOBODY, each_seats_phase
from trickengine.engine.values.sides import side_of
from trickengine.fitting.sampling.leaning import Odds
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.beliefs import belief_network, odds_of
from trickengine.search.worlds import World, Worlds

# A world is the best of several draws: as many as deal this many cards.
_CARDS_DRAWN = 240
_MOST_DRAWS = 10
# Where each world is slow to play out, so many times more draws cost little.
_PATIENCE = 12
# It gets so many times more to explain a bid, or with patience to explain every clue, unless that
# has failed this often beyond half.
_PERSISTENCE, _PATIENT_PERSISTENCE = 4, 16
_MOST_FAILURES = 3
_MOST_CLUES = 8
# Once cards are played, more hidden actions than this can seldom be chosen again to fit them.
_MOST_SECRETS = 3
# In the play, one world in so many takes no notice of the bids. No risk is then quite ruled out.
_BLUFFS = 8
# Beliefs take each card by itself. A hand this short is bid and discarded from on a few cards
# together, which draws can find. So they go on doing that until the tricks, and for its discards.
_SHORT_HAND = 5
# How unlike the basic bot a seat was: it passed a bid, bid otherwise, or bid on a passing hand.
_TIMID, _DIFFERENT, _BOLD = 1, 2, 3


class Determinizations:
    """Worlds that fit a view, without end, favouring those that explain what the others did.

    Where a game has learnt beliefs, worlds lean toward those. Otherwise each is the one, of a
    few draws, in which the game's basic bot would most nearly have bid and passed as they did. So a
    bid that no hand explains rules nothing out. Where the seat did not see an action, such as a
    discard, it is that bot's too. ``draws`` counts the deals tried for this, which are many more
    if it ``is_patient``. Then bids are read in this way alone: to lean too would count them twice.

    Many players pass hands that the bot would bid. So in every other world the rivals are ``shy``:
    they will make no plain bid, and the play takes no notice of their passes. Nobody is
    shy once a point would end the game.
    """

    def __init__(self, view: View, rng: Random, *, is_patient: bool = False) -> None:
        self.draws = self._count = self._failures = 0
        self.shy: tuple[int, ...] = ()
        self._rng = rng
        partners = side_of(view.rules.sides, view.seat or 0)
        self._rivals = tuple([seat for seat in range(view.rules.players) if seat not in partners])
        if _is_at_game_point(view):
            self._rivals = ()
        self._worlds = Worlds(view)
        has_bot = view.rules.basic_bot() is not None
        self._acts = self._worlds.acts[: self._worlds.opening_step - 1]
        self._is_in_play = view.trick is not None
        self._usual_draws = min(_CARDS_DRAWN // len(view.rules.pack), _MOST_DRAWS)
        others = [at for at, act in enumerate(self._acts) if act.seat != view.seat and has_bot]
        said = [at for at in others if _is_said(self._acts[at])]
        # Bids tell more than passes, and late ones more than early ones.
        said.sort(key=lambda at: (isinstance(self._acts[at].action, Pass), -at))
        self._clues = said[:_MOST_CLUES]
        self._secrets = [at for at in others if self._acts[at].action is None]
        if self._is_in_play and len(self._secrets) > _MOST_SECRETS:
            self._secrets = []
        self._expected: dict[tuple[int, CardSet], Action | None] = {}
        self._odds: Odds | None = None
        self._persistence, self._too_surprising = _PERSISTENCE, _BOLD
        if is_patient and self._clues:
            self._usual_draws *= _PATIENCE
            self._persistence, self._too_surprising = _PATIENT_PERSISTENCE, _TIMID
        elif (network := belief_network(type(view.rules).__module__)) is not None:
            is_short = has_short_hands(view)
            if self._is_in_play or not is_short:
                self._odds = odds_of(view, self._worlds.draw(rng).phase, network)
                self._clues, self._secrets = [], self._secrets if is_short or is_patient else []

    def __iter__(self) -> "Determinizations":
        return self

    def __next__(self) -> World:
        self._count += 1
        self.shy = self._rivals if self._count % 2 else ()
        if not (self._clues or self._secrets):
            return self._worlds.draw(self._rng, self._odds)
        is_left_to_beliefs = self._odds is not None and not self._clues
        if is_left_to_beliefs or (self._is_in_play and self._count % _BLUFFS == 0):
            return self._likeliest(1, 1)[0]
        draws = self._usual_draws
        most = draws if self._failures > _MOST_FAILURES else self._persistence * draws
        world, surprises = self._likeliest(draws, most)
        self._failures += 1 if surprises >= self._too_surprising else -1
        return world

    def _likeliest(self, draws: int, most: int) -> tuple[World, int]:
        """The first of some draws that holds no surprise, or else the one with the fewest."""
        best, fewest = None, _BOLD * (len(self._clues) + 1)
        for tried in range(1, most + 1):
            self.draws += 1
            past = _line_to(self._worlds.opening(self._rng, self._odds))
            surprises = self._surprises(past, fewest)
            if surprises < fewest and self._secrets:
                if (world := self._with_likely_secrets(past)) is None:
                    surprises += _TIMID
                else:
                    best, fewest = world, surprises
            if surprises < fewest and (world := self._worlds.reach(past[-1])) is not None:
                best, fewest = world, surprises
            if not fewest or (tried >= draws and fewest < self._too_surprising):
                break
        return best or self._worlds.draw(self._rng, self._odds), fewest

    def _surprises(self, past: list[State], enough: int) -> int:
        """How badly a line of states explains the clues. Counting stops at ``enough``."""
        total = 0
        for at in self._clues:
            act = self._acts[at]
            if self._is_in_play and act.seat in self.shy and isinstance(act.action, Pass):
                continue
            # Late in a hand, the same few holdings come up again and again.
            key = (at, past[at].hand(act.seat))
            if (expected := self._expected.get(key)) is None:
                expected = self._expected[key] = basic_action(past[at].view(act.seat))
            if expected == act.action:
                continue
            if isinstance(act.action, Pass):
                total += _TIMID
            else:
                total += _BOLD if expected is None or isinstance(expected, Pass) else _DIFFERENT
            if total >= enough:
                break
        return total

    def _with_likely_secrets(self, past: list[State]) -> World | None:
        """The world on the same deal in which the bot took the hidden actions, if that fits."""
        state = past[self._secrets[0]]
        try:
            for act in self._acts[self._secrets[0] :]:
                if (action := act.action or basic_action(state.view(act.seat))) is None:
                    return None
                state = state.apply(action, seat=act.seat)
        except IllegalActionError:
            return None
        return self._worlds.reach(state)


def has_short_hands(view: View) -> bool:
    """Whether so few cards are dealt that there is little to plan."""
    return max(hand_sizes(view.rules, view.hands_scored, 0)) <= _SHORT_HAND


def _is_at_game_point(view: View) -> bool:
    rules, hands = view.rules, view.hands_scored + 1
    return any(
        rules.is_over(tuple(old + (seat in side) for seat, old in enumerate(view.scores)), hands)
        for side in rules.sides or [(seat,) for seat in range(rules.players)]
    )


def _is_said(act: Acted) -> bool:
    return act.action is not None and not isinstance(act.action, Play)


def _line_to(state: Any) -> list[State]:
    """The states from just after the deal up to this one."""
    line = [state]
    for _ in range(state.step - 1):
        line.append(line[-1].previous)
    return line[::-1]


def until_play(state: State, seed: int, shy: tuple[int, ...] = ()) -> State:
    """The state once the tricks begin or the hand is over.

    Each seat acts on its own view, but the ``shy`` ones pass rather than make a plain bid.
    """
    rng = Random(seed) if state.rules.basic_bot() is None else None
    while (seat := state.turn) is not None and not isinstance(state.current_phase, TrickPlay):
        if rng is None:
            action = usual_action(state.view(seat), is_shy=seat in shy)
        else:
            action = _at_a_venture(each_seats_phase(state.current_phase)[0], rng)
        state = state.apply(action, seat=seat)
    return state


def usual_action(view: View, *, is_shy: bool) -> Action:
    """The basic bot's action, unless a shy seat can pass instead of a plain bid."""
    action: Action = basic_choice(view)
    terms = view.rules.bid_terms(action) if is_shy else None
    if terms is not None and not terms.is_bold and Pass() in view.legal_actions():
        return Pass()
    return action


def _at_a_venture(phase: Phase, rng: Random) -> Action:
    # Bids by chance would end in hopeless contracts, and hide what a sound bid is worth.
    if Pass() in phase.legal and (rng.random() < 0.8 or phase.is_auction):
        return Pass()
    action: Action = rng.choice(phase.legal)
    return action


def speaks_to_partner(phase: Phase) -> bool:
    """Whether a partner will build on what this call says, which no search can put a value on."""
    has_partner = len(side_of(phase.table.rules.sides, phase.turn)) > 1
    return has_partner and phase.comes_round_again


def declarer_in(state: State) -> int:
    """The seat that all know to have the contract, or ``NOBODY``."""
    seat: int | None = state.rules.declarer_for(state.facts)
    return NOBODY if seat is None else seat
