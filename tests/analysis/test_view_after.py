from random import Random

import pytest

from tests.analysis.known_to import known_to
from tests.every_game import INSTALLED
from tests.testing import plugins, powers
from trickengine import Card, CardSet, IllegalActionError, NotationError, TrickEngineError
from trickengine.analysis import view_after
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.skat import Skat
from trickengine.games.spades import Spades, SpadesFacts

RULES = [
    *[game() for game in INSTALLED],
    Euchre(go_under=True, partners_best=True, defend_alone=True),
    Hearts(pass_together=True),
    Hearts(passing=False, players=5),
    BidEuchre(packs=2),
    *[game() for game in (*powers.SOUND, plugins.Melds)],
]
EUCHRE = {"hand": "JH JD AH KH 9C", "seen": "9H"}
THIRTEEN = "2C 3C 4C 5D 6D 7D 8H 9H TH JS QS KS AS"
NO_TWO = THIRTEEN.replace("2C", "AC")
DUMMY = "5C 6C 7C 8D 9D TD JH QH KH 2S 3S 4S 5S"


def views_of_a_hand(state, rng):
    """The view of each seat that acts, in a hand that is played at random."""
    views = []
    while state.turn is not None:
        views.append(state.view(rng.choice(state.waiting_for)))
        state = state.apply(rng.choice(views[-1].legal_actions()), seat=views[-1].seat)
    return views


def refusal(rules, *actions, **known):
    with pytest.raises(IllegalActionError) as caught:
        view_after(rules, *actions, **known)
    return caught.value.code, str(caught.value)


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: type(rules).__name__)
def test_all_that_a_player_knows_gives_the_real_view(rules):
    rng = Random(1)
    views = views_of_a_hand(rules.new_game(1).deal(), rng)
    # Where seats act at once, the order in which they did so is part of the view.
    seats = any(len(view.waiting_for) > 1 for view in views)
    view = rng.choice(views[len(views) // 3 :])
    actions, known = known_to(view, seats=seats)
    assert view_after(rules, *actions, **known) == view


@pytest.mark.parametrize("rules", [Euchre(partners_best=True), Hearts()], ids=["euchre", "hearts"])
def test_hidden_actions_may_be_left_out(rules):
    state = rules.new_game(2).deal()
    state = state.apply("order alone") if state.phase == "bidding" else state
    view = next(view for view in views_of_a_hand(state, Random(0)) if view.tricks)
    actions, known = known_to(view, hidden="left out")
    assert len(actions) < len(known_to(view)[0])
    assert view_after(rules, *actions, **known) == view


def test_the_score_and_what_is_carried_are_in_the_view():
    start = {"scores": (90, 210, 90, 210), "hands_scored": 4, "carried": SpadesFacts(bags=(7, 2))}
    view = view_after(Spades(), "bid 3", hand=THIRTEEN, seat=2, dealer=0, **start)
    assert (view.scores, view.hands_scored, view.facts.bags) == (start["scores"], 4, (7, 2))
    assert (view.turn, view.facts.bids) == (2, (None, 3, None, None))


def test_a_hand_that_lies_face_down_need_not_be_given_until_it_is_taken_up():
    rules, behind = Spades(blind_nil=True), {"scores": (0, 100, 0, 100)}
    blind = view_after(rules, hand="", **behind)
    assert not blind.hand
    assert view_after(rules, hand=THIRTEEN, **behind) == blind
    assert view_after(rules, "look", "look", hand=THIRTEEN, **behind).hand == CardSet(THIRTEEN)
    assert "the 13 cards of your hand" in refusal(rules, "look", "look", hand="", **behind)[1]


def test_a_hidden_card_that_is_named_stays_out_of_the_view_and_out_of_the_play():
    named = view_after(Euchre(), "order", "discard TC", **EUCHRE)
    assert named == view_after(Euchre(), "order", "discard", **EUCHRE)
    assert "TC" in named.cards_out
    _, cause = refusal(Euchre(), "order", "discard TC", "play 9C", "play TC", **EUCHRE)
    assert cause == "Action 4, 'play TC' by seat 1: TC was turned up or laid aside."


@pytest.mark.parametrize(("before", "leader"), [(["2C"], 3), (["2C", "5C"], 2)])
def test_who_led_follows_from_where_the_players_own_card_falls(before, leader):
    plays = [f"play {card}" for card in before]
    assert view_after(Hearts(passing=False), *plays, hand=NO_TWO).trick.leader == leader


def test_a_card_that_an_action_gives_away_need_not_be_listed_as_seen():
    schnapsen = pytest.importorskip("schnapsen").Schnapsen()
    known = {"hand": "AC TC KC QC JC", "seat": 1}
    view = view_after(schnapsen, "exchange", "play KS", seen="AH", **known)
    assert "JH" not in view.cards_out
    assert view_after(schnapsen, "exchange", "play KS", seen="AH JH", **known) == view
    married = view_after(schnapsen, "marry S", "play KS", seen="AH", **known)
    assert married.shown[0] == CardSet("QS")


@pytest.mark.parametrize(
    ("rules", "actions", "hand", "lacking"),
    [
        (Euchre(), [], EUCHRE["hand"], "the card turned up"),
        (Hearts(), ["give QS", "give KS", "give AS"], THIRTEEN, "3 cards that you get from seat 3"),
        (Bridge(), ["pass", "bid 1NT", *["pass"] * 3, "play AH"], THIRTEEN, "that seat 2 shows"),
        (Skat(), ["pass", "pass", "bid 18", "pickup"], "7C 8C 9C TC JC QC KC AC 7D 8D", "pick up"),
        (plugins.Melds(), ["pass", "take 1", "play AS"], "TC JC QC", "the card turned up"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_card_that_the_player_saw_is_never_made_up(rules, actions, hand, lacking):
    code, cause = refusal(rules, *actions, hand=hand)
    assert code == "invalid_deal"
    assert cause.endswith(f"{lacking}.")


def test_nor_is_a_card_in_a_games_own_event_or_facts():
    known = {"hand": "TC JC QC", "seen": "AH", "seat": 1}
    _, cause = refusal(plugins.Melds(), "take 1", "play TS", **known)
    assert "the card of the event 'whisper'" in cause
    assert "not given" in refusal(plugins.LeaksThroughFacts(), "take 1", "play TS", **known)[1]


@pytest.mark.parametrize(
    ("known", "cause"),
    [
        ({"hand": "JH JH AH KH 9C"}, "JH is dealt twice."),
        ({"hand": "JH JD AH KH"}, "You are dealt 5 cards, not 4."),
        ({"hand": ""}, "You are dealt 5 cards, not 0."),
        ({"hand": "JH JD AH KH 2C"}, "The pack of this game has no 2C."),
        ({"seen": "JH"}, "JH cannot be the card turned up. JH is in your own hand."),
        ({"seen": "9H TH"}, "Nothing so far has turned up, shown or given you TH."),
        ({"seat": 2}, "It is seat 0's turn, but you are seat 2; seat 3 dealt."),
    ],
)
def test_a_wrong_deal_is_refused_with_its_cause(known, cause):
    assert refusal(Euchre(), **EUCHRE | known)[1].startswith(cause)


@pytest.mark.parametrize(
    ("actions", "code", "cause"),
    [
        ("order, play AS", "card_not_held", "You do not hold AS."),
        ("order, play 9C, play AH", "card_not_held", "AH is in your own hand."),
        ("order, play 9C, play 9C", "card_not_held", "9C has already been played."),
        ("order, play 9C, play 2C", "card_not_held", "The pack of this game has no 2C."),
        ("order, play 9C, play 9H", "card_not_held", "Seat 1 cannot hold 9H, by all"),
        (
            "order, play JH, play 9S, play TH, play 9H, play JD, play QH",
            "must_follow_suit",
            "Seat 1 cannot hold QH, or it revoked when it played 9S.",
        ),
        (
            "order, play 9C, play AC, play TC, play JC, play TH, play QH, play 9H, play 9C",
            "card_not_held",
            "You do not hold 9C.",
        ),
        ("pass, call S", "wrong_phase", "In round one you may order the up-card"),
        ("pass, pass, pass, pass, pass, call H", "suit_turned_down", "Hearts were turned down"),
        ("pass, play AS", "wrong_phase", "This is no time for 'play'"),
        ("order, play 9C, play", "not_allowed", "Seat 1 cannot 'play' unseen here"),
        ("order, play", "not_allowed", "It is your own turn, so give the action in full."),
        ("pass, " * 8 + "pass", "wrong_phase", "The hand is already over."),
    ],
)
def test_a_wrong_action_is_refused_with_its_number_and_cause(actions, code, cause):
    actions = actions.split(", ")
    found, sentence = refusal(Euchre(), *actions, **EUCHRE)
    assert sentence.startswith(f"Action {len(actions)}, '{actions[-1]}'")
    assert sentence.partition(": ")[2].startswith(cause)
    assert found == code


def test_a_seat_that_is_named_must_have_the_turn():
    _, cause = refusal(Euchre(), "pass", (2, "pass"), **EUCHRE)
    assert cause == "Action 2, 'pass': It is seat 1's turn, not seat 2's."


def test_a_dummy_is_held_to_the_cards_that_it_shows():
    auction = ["pass", "pass", "bid 1NT", "pass", "pass", "pass", "play AH"]
    known = {"hand": THIRTEEN, "seen": DUMMY}
    assert refusal(Bridge(), *auction, "play 2S", **known)[0] == "must_follow_suit"
    assert refusal(Bridge(), *auction, "play 2H", **known)[0] == "card_not_held"
    assert view_after(Bridge(), *auction, "play JH", **known).shown[3] == CardSet(DUMMY) - "JH"


def test_a_revoke_that_only_counting_proves_is_refused():
    # The three other seats cannot all be out of clubs.
    plays = ["play AC", "play 2H", "play 3H", "play 4H"]
    bids = ["bid 1"] * 4
    code, cause = refusal(Spades(), *bids, *plays, hand=NO_TWO)
    assert code == "must_follow_suit"
    assert cause.startswith("Action 8, 'play 4H' by seat 3: The lead calls for clubs")


def test_a_leader_that_is_not_known_is_not_named_as_if_it_were():
    _, cause = refusal(Hearts(passing=False), hand=NO_TWO)
    assert cause.startswith("It is seat 1, 2 or 3's turn, but you are seat 0")


def test_a_card_that_is_all_but_sure_must_still_be_given():
    class HintsAtTheTwo(plugins.Tiny):
        pack = Spades.pack

        def hand_size(self, hands_scored):
            return 1

        def open_hand(self, table):
            table = table.announce(plugins.Whisper(Card("AS" if "2C" in table.hand(1) else "KS")))
            return plugins.Tricks(self.ranking(None)).start(table, 0)

    # Seat 1 has the two of clubs in one deal of 51.
    assert "event 'whisper'" in refusal(HintsAtTheTwo(), hand="3C")[1]


def test_a_scoring_card_that_napoleon_discards_is_seen():
    hand = "2C 3C 4C 5C 6C 7C 8C 9C 2D 3D"
    auction = ["bid 13H", *["pass"] * 4, "partner AS"]
    view = view_after(Napoleon(), *auction, "discard KD", "play AH", hand=hand, seat=1)
    assert view.facts.discarded == CardSet("KD")
    assert (view.sides, view.hand_sizes[0]) == (None, 9)


@pytest.mark.parametrize(
    ("actions", "known", "error"),
    [
        (["fold"], {}, NotationError),
        ([7], {}, NotationError),
        (["deal AS"], {}, NotationError),
        ([(4, "pass")], {}, TrickEngineError),
        ([], {"hand": 5}, NotationError),
        ([], {"seen": "1X"}, NotationError),
        ([], {"seat": None}, TrickEngineError),
        ([], {"dealer": 4}, TrickEngineError),
    ],
)
def test_what_is_no_position_at_all_gets_an_error_of_ours(actions, known, error):
    with pytest.raises(error):
        view_after(Euchre(), *actions, **EUCHRE | known)
