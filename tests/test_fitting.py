"""Fitting a deal to a script, checked against every deal of a small game and against real hands."""

import random
from itertools import pairwise, permutations

import pytest
from schnapsen import Schnapsen

from oh_hell import OhHell
from tests.testing import powers
from tests.testing.plugins import Tiny
from trickengine import CardSet, IllegalActionError
from trickengine.engine import Acted, Deal, Play
from trickengine.engine.values.actions import cards_named, is_guess
from trickengine.fitting import Cue, MisfitError, Variation, fit, places_for, witnesses
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.skat import Skat
from trickengine.games.spades import Spades
from trickengine.primitives import Passing
from trickengine.testing import state_after
from trickengine.testing.generators.random_play import Player

GAMES = [
    Euchre(),
    Euchre(go_under=True, partners_best=True, joker=True),
    *[Napoleon(), Hearts(), Hearts(pass_together=True), Bridge(), Spades(), Skat(), BidEuchre()],
    *[BidEuchre(packs=2), OhHell(), Schnapsen(), Tiny(), *(game() for game in powers.SOUND)],
]


def each(cards):
    return [CardSet(card) for card in CardSet(cards)]


def cues(rules, *texts):
    return [Cue(t if t in ("discard", "give", "play") else rules.parse_action(t)) for t in texts]


def as_a_spectator_saw(states):
    """The cues of a hand, with a seat only where several could act."""
    script = []
    for before, state in pairwise(states):
        acted = next(event for event in state.events_for(None) if isinstance(event, Acted))
        seat = acted.seat if len(before.waiting_for) > 1 else None
        script.append(Cue(acted.action or acted.verb, seat))
    return script


def check_against_the_real_hand(rules, seed):
    rng, before = random.Random(seed), rules.new_game(seed)
    states = Player(seed).next_hand(before)
    states = states[: rng.choice([len(states), rng.randint(1, len(states))])]
    deal, share = states[0].last_action[1], rng.choice([0, 0.4, 1])
    hands = [[CardSet(card) for card in hand if rng.random() < share] for hand in deal.hands]
    turned = each(deal.undealt[:1]) if rng.random() < 0.8 else []
    fitted = fit(before, as_a_spectator_saw(states), places=places_for(before, hands, turned))
    [line] = fitted.lines
    ours = line.state.history[0][1]
    assert all(a - fitted.assumed <= b for a, b in zip(ours.hands, deal.hands, strict=True))
    for action, (_, real) in zip(line.actions, states[-1].history[1:], strict=True):
        assert action.verb == real.verb
        assert is_guess(action, fitted.assumed) or cards_named(action) == cards_named(real)


@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: type(rules).__name__)
@pytest.mark.parametrize("seed", [1, 8, 9])
def test_what_a_spectator_saw_of_any_game_fits_and_no_guess_is_called_a_fact(rules, seed):
    check_against_the_real_hand(rules, seed)


class Pair(powers.Plain):
    """Two seats with two cards each, of which they pass one. Two cards are undealt."""

    players = 2
    pack = CardSet("QH KH AH QS KS AS")

    def hand_size(self, hands_scored):
        return 2

    def open_hand(self, table):
        return Passing(table, 1, 1, self.play)


class DoublePair(Pair):
    pack = CardSet("KH AH AS") + CardSet("KH AH AS")


def every_hand(before, script):
    """The end of each way to play a script, under each order of the pack."""
    ends = [
        before.apply(Deal((CardSet(order[:2]), CardSet(order[2:4])), order[4:]))
        for order in set(permutations(before.rules.pack))
    ]
    for cue in script:
        ends = [
            state.apply(action)
            for state in ends
            for action in state.legal_actions()
            if cue.action in (action, action.verb)
        ]
    return ends


@pytest.mark.parametrize("rules", [Pair(), DoublePair()], ids=["single", "double"])
@pytest.mark.parametrize("seed", range(12))
def test_the_answers_are_those_of_trying_every_deal(rules, seed):
    rng, before = random.Random(seed), rules.new_game(0, dealer=1)
    cards = list(rules.pack)
    gifts = [rng.choice(["give", f"give {rng.choice(cards)}"]) for _ in range(2)]
    script = cues(rules, *gifts, *[f"play {card}" for card in rng.sample(cards, 2 + seed % 3)])
    ends = every_hand(before, script)
    if not ends:
        with pytest.raises(MisfitError):
            fit(before, script)
        return
    fitted, forced = fit(before, script), CardSet()
    states = list(witnesses(before, script, places_for(before), rng, patience=2))
    for seat in (0, 1):
        dealt = rules.pack
        for end in ends:
            dealt &= end.history[0][1].hands[seat]
        forced += dealt
        assert ever_held(states, seat) == ever_held(ends, seat)
    assert fitted.forced == forced
    assert {state.history for state in states} <= {end.history for end in ends}


def ever_held(states, seat):
    return {card for state in states for card in state.hand(seat)}


def test_an_alternative_line_places_a_card():
    before = Pair().new_game(0, dealer=1)
    line = Variation(2, cues(Pair(), "play AS"))
    fitted = fit(before, cues(Pair(), "give", "give", "play AH"), [line])
    assert fitted.lines[0].state.hand(0) == CardSet("AS")


def test_a_leader_that_rests_on_an_unseen_card_is_no_fact_until_it_is_named():
    before = Hearts(passing=False).new_game(0)
    lead, second = cues(Hearts(), "play 2C", "play 3C")
    assert not fit(before, [lead, second]).forced
    assert fit(before, [Cue(lead.action, seat=2), second]).forced == CardSet("2C 3C")
    known = fit(before, [lead, second], places=places_for(before, [each("3C")]))
    assert (known.lines[0].seats, known.forced) == ((3, 0), CardSet("2C 3C"))


def test_a_turned_card_that_nobody_wrote_down_is_assumed():
    before = Euchre().new_game(0, dealer=3)
    fitted = fit(before, cues(Euchre(), "order", "discard", "play AH"))
    assert fitted.forced == CardSet("AH")


def test_the_one_card_that_nobody_wrote_down_is_worked_out():
    states = Player(0).next_hand(before := Spades().new_game(0))
    script = as_a_spectator_saw(states)
    script[-30] = Cue(Play.verb)
    fitted = fit(before, script)
    assert (fitted.lines[0].state, fitted.assumed) == (states[-1], CardSet())


def test_cards_that_a_seat_is_known_to_hold_are_dealt_to_it():
    before = Pair().new_game(0, dealer=1)
    script = [Cue("give"), Cue("give", shows={0: CardSet("AS QH")})]
    states = witnesses(before, script, places_for(before), random.Random(0), patience=2)
    assert {state.hand(0) for state in states} == {CardSet("AS QH")}


REVOKE = ["bid 3"] * 4 + [
    f"play {card}" for card in ["AH", "2H", "3C", "4H", "AD", "2D", "3D", "4D", "KH", "5H", "6H"]
]


def test_a_revoke_is_blamed_on_its_own_action_and_can_be_excused():
    before, script = Spades().new_game(0, dealer=3), cues(Spades(), *REVOKE)
    with pytest.raises(MisfitError, match="must follow suit with 6H") as caught:
        fit(before, script)
    misfit = caught.value
    assert (misfit.position, misfit.state.turn, misfit.is_revoke) == (6, 2, True)
    [line] = fit(before, script, excuse_from=6).lines
    assert (line.state.step, [trick.winner for trick in line.tricks]) == (7, [0, 0])


def test_state_after_reports_a_revoke_by_the_seat_that_made_it():
    sentence = r"Action 7, 'play 3C', is a revoke \(seat 2's turn\): .* follow suit with 6H\.$"
    with pytest.raises(IllegalActionError, match=sentence) as caught:
        state_after(Spades(), *REVOKE)
    assert caught.value.code == "must_follow_suit"


def test_a_lead_that_no_leader_may_make_is_refused_under_its_own_rule():
    with pytest.raises(MisfitError) as caught:
        fit(Hearts(passing=False).new_game(0), cues(Hearts(), "play 3C", "play 4C"))
    assert (caught.value.code, caught.value.position) == ("must_lead_two_of_clubs", 0)


def test_a_card_that_an_action_needs_but_does_not_name_is_dealt_to_its_seat():
    before = Schnapsen().new_game(0)
    fitted = fit(before, cues(Schnapsen(), "marry H"), places=places_for(before, (), each("AS")))
    assert fitted.forced == CardSet("KH QH AS")
