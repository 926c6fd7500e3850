import pickle
import random
import subprocess
import sys

import attrs
import numpy as np
import pytest

from tests.engine.playing import DEAL, after
from tests.learning.games import DEFAULTS, PLUGINS, VARIANTS, hand, label
from tests.testing.plugins import Take, Tiny, TinyEvent, TinyFacts, Whisper
from tests.testing.powers import Sealed
from trickengine import Card, CardSet, Rules, TrickEngineError, View
from trickengine.engine import Action, Award, Claim, Deal, Misdeal, Pass
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.spades import Spades, SpadesFacts
from trickengine.learning import Encoder
from trickengine.testing.generators.twins import exchanged, random_pairs, unseen_cards

EVERY = pytest.mark.parametrize("rules", DEFAULTS + VARIANTS + PLUGINS, ids=label)


def part(view, name, columns=None):
    encoder = Encoder(view.rules)
    values = encoder.observe(view)[encoder.parts[name]]
    return values if columns is None else values.reshape(-1, columns)


def cards(view, name):
    """The part as text, for each of its rows."""
    pack = list(dict.fromkeys(view.rules.pack))
    return [
        " ".join(str(card) for card, n in zip(pack, row, strict=True) for _ in range(int(n)))
        for row in part(view, name, len(pack))
    ]


def history(view):
    return [tuple(map(int, row)) for row in part(view, "history", 3) * 32 if row[0]]


@EVERY
def test_a_mask_is_the_legal_actions_and_views_that_differ_are_observed_to_differ(rules):
    encoder, known = Encoder(rules), {}
    for state in hand(rules, 1) + hand(rules, 2):
        for seat in {*state.waiting_for, 0, None}:
            view = state.view(seat)
            masked = {encoder.actions[id] for id in encoder.mask(view).nonzero()[0]}
            assert masked == set(view.legal_actions())
            observation = encoder.observe(view)
            assert (observation.shape, observation.dtype) == (encoder.shape, np.float32)
            assert known.setdefault(observation.tobytes(), view) == view


@EVERY
def test_twins_that_a_seat_cannot_tell_apart_give_it_equal_observations(rules):
    encoder, rng, states = Encoder(rules), random.Random(0), hand(rules, 3)
    compared = 0
    for state in states[:3] + rng.choices(states, k=3):
        seat = rng.randrange(rules.players)
        observation = encoder.observe(state.view(seat))
        pairs = random_pairs(unseen_cards(state, seat), rng)[:1]
        for twin in (exchanged(state, seat, pairs, "twin"), state.view(seat).sample(rng)):
            if twin is not None:
                assert np.array_equal(encoder.observe(twin.view(seat)), observation)
                compared += 1
    assert compared > 6


@pytest.mark.parametrize("rules", DEFAULTS, ids=label)
def test_a_view_from_the_wire_and_an_encoder_from_a_pickle_observe_the_same(rules):
    encoder, view = Encoder(rules, history_rows=900), hand(rules, 4)[-1].view(1)
    copy = pickle.loads(pickle.dumps(encoder))
    assert np.array_equal(copy.observe(View.from_dict(view.to_dict())), encoder.observe(view))


def test_ids_start_with_the_cards_and_go_on_by_verb():
    texts = [str(action) for action in Encoder(Bridge()).actions]
    assert texts[:2] + texts[51:54] == ["play 2C", "play 3C", "play AS", "bid 1C", "bid 1D"]
    assert texts[86:] == ["bid 7NT", "double", "pass", "redouble"]
    assert sum(a.verb == "under" for a in Encoder(Euchre(go_under=True)).actions) == 56


def test_the_parts_of_a_hand_of_euchre_are_counted_from_the_viewer():
    # Seat 3 deals and takes the jack of spades. Seat 0 leads a club, which seat 2 lacks.
    state = after(DEAL, "pass", "order", "discard QH", "play 9C", "play AC", "play 9H")
    view = state.view(3)
    assert list(part(view, "seat")) == [0, 0, 0, 1]
    assert list(part(view, "dealer")) == list(part(view, "waiting_for")) == [1, 0, 0, 0]
    assert list(part(view, "side")) == [1, 0, 1, 0]
    assert list(part(view, "hand_sizes") * 32) == [5, 4, 4, 4]
    assert list(part(view, "trump")) == [0, 0, 0, 1]
    assert list(part(view, "suit_led")) == [1, 0, 0, 0]
    assert list(part(view, "leader")) == [0, 1, 0, 0]
    assert list(part(view, "winning")) == [0, 0, 1, 0]
    assert cards(view, "hand") == [str(state.hand(3))]
    assert cards(view, "trick") == cards(view, "played") == ["", "9C", "AC", "9H"]
    assert cards(view, "void") == ["", "", "", "TC QC KC"]
    assert cards(view, "turned") == ["JS"]
    assert cards(view, "received") == ["JS", "", "", ""]
    assert cards(view, "parted_with") == ["QH", "", "", ""]
    assert cards(state.view(0), "parted_with") == ["", "", "", ""]


def test_the_history_of_a_hand_of_euchre_as_a_spectator_saw_it():
    view = after(DEAL, "pass", "order", "discard QH", "play 9C").view(None)
    assert history(view) == [
        *[(1, 4, 5), (5, 0, 11), (6, 0, 1), (20, 0, 48)],  # The deal, and JS turned up.
        *[(2, 1, 85), (2, 2, 83)],  # pass, order
        *[(17, 0, 1), (23, 2, 0), (24, 0, 3), (22, 0, 0)],  # Seat 1 makes spades, not alone.
        *[(5, 0, 12), (6, 4, 1), (20, 4, 48)],  # The dealer takes JS.
        *[(3, 4, 3), (5, 4, 1), (6, 4, 1)],  # It discards a card unseen.
        (2, 1, 0),
    ]


def test_the_longest_auction_of_bridge_fits_with_its_play_and_a_dummy_is_seen():
    encoder = Encoder(Bridge())
    state = Bridge().new_game(1, dealer=0).deal().apply("pass").apply("pass").apply("pass")
    for bid in encoder.actions[52:87]:
        for call in (bid, "pass", "pass", "double", "pass", "pass", "redouble", "pass", "pass"):
            state = state.apply(call)
    state = state.apply("pass")
    assert (state.step, state.phase) == (320, "playing")
    state = state.apply(state.legal_actions()[0])
    declarer = state.facts.declarer
    assert cards(state.view(declarer), "shown") == ["", "", str(state.hand((declarer + 2) % 4)), ""]
    while state.turn is not None:
        state = state.apply(state.legal_actions()[0])
    kinds = [row[0] for row in history(state.view(0))]
    assert (kinds.count(2), kinds.count(4), kinds.count(12)) == (319 + 52, 13, 13)


def test_a_hidden_hand_is_not_observed_until_its_seat_looks():
    state = Spades(blind_nil=True).new_game(1, dealer=3, scores=(0, 200, 0, 200)).deal()
    assert cards(state.view(0), "hand") == [""]
    assert 20 not in [row[0] for row in history(state.view(0))]
    assert cards(state.apply("look").view(0), "hand") == [str(state.hand(0))]


def test_a_doubled_card_counts_two():
    state = BidEuchre(packs=2).new_game(1).deal()
    assert len(set(state.hand(0))) < 12
    assert cards(state.view(0), "hand") == [str(state.hand(0))]


def test_a_sealed_action_is_observed_only_by_its_seat():
    encoder, state = Encoder(Sealed()), Sealed().new_game(1).deal()
    one, other = (state.apply(a, seat=1) for a in state.view(1).legal_actions()[:2])
    alike = [np.array_equal(*[encoder.observe(s.view(v)) for s in (one, other)]) for v in range(4)]
    assert alike == [True, False, True, True]


def test_carried_facts_are_observed():
    view = Spades().new_game(1, carried=SpadesFacts(bags=(3, 7))).deal().view(0)
    assert list(part(view, "facts")[-3:] * 32) == [3, 7, 0]
    rows = history(view)
    assert rows[0] == (18, 0, 0)
    assert [value for kind, _, value in rows if kind == 22][:2] == [3, 7]


def test_the_direction_of_a_pass_is_the_same_for_every_seat():
    state = Hearts().new_game(1).deal()
    assert [list(part(state.view(s), "facts")[:4]) for s in range(4)] == [[0, 1, 0, 0]] * 4


def test_what_is_whispered_to_a_seat_and_facts_without_a_form_are_spelled_out():
    class Whispers(Tiny):
        def passed(self, table):
            return table.announce(Whisper(Card("AS")), to=[2]).with_facts(TinyFacts(aside="a"))

    state = Whispers().new_game(1).deal().apply("pass")
    assert history(state.view(2))[:3] == [(19, 0, 0), (26, 0, 1), (27, 0, 97)]
    assert history(state.view(2))[-2:] == [(17, 0, 1), (20, 0, 51)]
    assert history(state.view(1))[-1][0] == 2


def test_rulings_are_observed():
    state = after(DEAL, "pass", "order", "discard QH")
    assert history(state.apply(Misdeal()).view(0))[-2:] == [(16, 0, 2), (14, 0, 0)]
    assert (13, 2, 5) in history(state.apply(Award([0, 5, 0, 5])).view(0))
    assert history(state.apply(Claim(1)).view(0)).count((12, 2, 0)) == 5


@attrs.frozen
class Meld(Action):
    verb = "meld"
    cards: CardSet


class Melding(Tiny, Rules[Deal | Pass | Meld, TinyEvent, TinyFacts]):
    pass


class HighStakes(Tiny):
    def choices(self):
        return (Pass(), Take(500))


def test_actions_that_types_do_not_tell_must_be_listed():
    with pytest.raises(TrickEngineError, match=r"possible_actions\(\) must list every Meld"):
        Encoder(Melding())
    state = HighStakes().new_game(1).deal()
    with pytest.raises(TrickEngineError, match="'take 500' has no id"):
        Encoder(HighStakes()).mask(state.view(state.turn))

    class Listed(HighStakes):
        def possible_actions(self):
            return {Take: [Take(500)]}

    state = Listed().new_game(1).deal()
    assert list(Encoder(Listed()).mask(state.view(state.turn))[-2:]) == [1, 1]


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: Encoder(Euchre), "takes the rules of a game"),
        (lambda: Encoder(Euchre(), version=2), "only version of the layout is 1, not 2"),
        (lambda: Encoder(Euchre(), history_rows=0), "history_rows must be"),
        (lambda: Encoder(Euchre()).observe(after(DEAL)), r"takes state\.view\(seat\)"),
        (lambda: Encoder(Hearts()).mask(after(DEAL).view(0)), "This encoder is for Hearts"),
        (lambda: Encoder(after().rules, history_rows=5).observe(after(DEAL).view(0)), "5 rows"),
    ],
)
def test_bad_input_is_named(use, message):
    with pytest.raises(TrickEngineError, match=message):
        use()


def test_a_missing_extra_is_named():
    code = "import sys; sys.modules['numpy'] = None; import trickengine.learning"
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "pip install 'trickengine[learning]'" in error
