import json
import pickle
import re
from random import Random

import attrs
import pytest

from tests import own_packs
from tests.analysis.reason_claims import CLAIMS, Case
from tests.every_game import INSTALLED
from tests.helpers import cli
from tests.testing import odd_tricks, speaking
from trickengine import Card, Suit, bots, save
from trickengine.analysis import advise, review
from trickengine.analysis.reasons import Reasons
from trickengine.analysis.reviews.decisions import decisions
from trickengine.engine import Play
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon, NapoleonTricks
from trickengine.games.skat import Skat
from trickengine.games.spades import Spades
from trickengine.primitives import Ranking
from trickengine.records import Record
from trickengine.testing import state_after
from trickengine.testing.generators.random_options import random_rules
from trickengine.testing.generators.twins import exchanged, random_pairs, unseen_cards

ODD_GAMES = [own_packs.Tarot, own_packs.Fourfold, *odd_tricks.SOUND, speaking.Doubling]
HANDS = {"euchre": 8, "napoleon": 4}


def checked(state, seat, action):
    reason = Reasons(state.view(seat)).of(action)
    CLAIMS[reason.code](Case(state, seat, action, reason))
    assert len(str(reason)) <= 140 and str(reason).endswith(".")
    return reason


@pytest.mark.parametrize("game", [*INSTALLED, *ODD_GAMES], ids=lambda game: game.__name__)
def test_a_reason_is_true_of_the_hidden_cards_and_the_same_wherever_they_lie(game):
    twins = 0
    for seed in range(HANDS.get(game.name, 1)):
        rng = Random(f"{game.name}/{seed}")
        rules = random_rules(game, rng)
        state = rules.new_game(seed).deal()
        while (seat := state.turn) is not None:
            view = state.view(seat)
            action = rng.choice(view.legal_actions())
            reason = checked(state, seat, action)
            pairs = random_pairs(unseen_cards(state, seat), rng)[:3]
            for twin in filter(None, [exchanged(state, seat, pairs, "twin"), view.sample(rng)]):
                if twin.view(seat) == view:
                    twins += 1
                    assert checked(twin, seat, action) == reason
            is_sound = rules.basic_bot() and rng.random() < 0.7
            state = state.apply(bots.basic()(view) if is_sound else action, seat=seat)
    assert twins


def euchre(*actions, hand, up="9H", seat=0, **more):
    options = {
        name: more.pop(name) for name in ("poor_hand", "go_under", "no_trump") if name in more
    }
    return state_after(Euchre(**options), *actions, hands={seat: hand}, undealt=up, **more)


def napoleon(*actions, hands, **options):
    start = ("bid 13H", *["pass"] * 4, "partner KH", "discard 3D", "discard 4D")
    return state_after(Napoleon(**options), *start, *actions, hands=hands)


FIRST_TRICK = ("play AD", "play 5D", "play 6D", "play 7D", "play 8D")
NAPOLEON_CALLS = ("bid 13H", *["pass"] * 4)
EXAMPLES = {
    "In hearts you hold 3 trumps with the left bower. An order gives 9H to the dealer.": (
        lambda: euchre(hand="JD AH KH 9C TS"),
        "order",
    ),
    "With 9H, you would hold 3 trumps with both bowers, and 1 side ace. "
    "All five tricks alone score 4.": (
        lambda: euchre(*["pass"] * 3, hand="JH JD AS 9C TS", seat=3),
        "order alone",
    ),
    "A euchre costs only 2, and this stops a loner, whose 4 would lose you the game.": (
        lambda: euchre(hand="9C TC 9S TS QD", up="JH", scores=(9, 6, 9, 6)),
        "order",
    ),
    "You hold no jack, queen or king.": (
        lambda: euchre(hand="9C TC 9S TS AD", poor_hand="ace_no_face"),
        "redeal",
    ),
    "9C TC 9S are all below the jack, and three unseen cards take their place.": (
        lambda: euchre(hand="9C TC 9S AS AD", go_under=True),
        "under 9C TC 9S",
    ),
    "With no trump aces are the top cards, and you hold 2.": (
        lambda: euchre(*["pass"] * 4, hand="9C TC 9S AS AD", no_trump=True),
        "call NT",
    ),
    "Your partner already has this trick.": (
        lambda: euchre(
            "order", "discard 9H", "play 9C", "play AC", "play TC", hand="JH AH 9S TS 9D", seat=3
        ),
        "play 9S",
    ),
    "AH is a trump, and so beats AC.": (
        lambda: euchre("order", "discard 9H", "play AC", hand="JH AH 9S TS 9D", seat=1),
        "play AH",
    ),
    "Nobody who has yet to play can beat JD (the left bower).": (
        lambda: euchre("order", "discard 9H", hand="JH JD 9S TS 9D"),
        "play JD",
    ),
    "The two wins if all follow suit.": (
        lambda: napoleon(*FIRST_TRICK, hands={0: "2C"}),
        "play 2C",
    ),
    "The two wins if all follow suit, unless AS is played.": (
        lambda: napoleon(*FIRST_TRICK, hands={0: "2S", 1: "AS"}),
        "play 2S",
    ),
    "Only QH can keep AS (the mighty) from winning.": (
        lambda: napoleon(*FIRST_TRICK, hands={0: "AS", 1: "QH"}, yoromeki=True),
        "play AS",
    ),
    "Napoleon already has this trick, so TS is a scoring card for you.": (
        lambda: napoleon(*FIRST_TRICK, "play AS", hands={1: "KH TS 3S"}),
        "play TS",
    ),
    "You hold AS, so you would play alone.": (
        lambda: state_after(Napoleon(), *NAPOLEON_CALLS, hands={0: "AS"}),
        "partner AS",
    ),
    "KD is a scoring card, and goes to the opponents.": (
        lambda: state_after(Napoleon(), *NAPOLEON_CALLS, "partner AS", hands={0: "KD"}),
        "discard KD",
    ),
    "KD is a scoring card, and is yours once discarded.": (
        lambda: state_after(
            Napoleon(discards_to="napoleon"), *NAPOLEON_CALLS, "partner AS", hands={0: "KD"}
        ),
        "discard KD",
    ),
    "KC beats 9C, with which your partner does not want to win.": (
        lambda: state_after(
            Spades(), "nil", *["bid 3"] * 3, "play 9C", "play 2C", hands={2: "KC 3C"}
        ),
        "play KC",
    ),
    "You have not seen your cards.": (
        lambda: Spades(blind_nil=True).new_game(1, 3, (0, 100, 0, 100)).deal(),
        "look",
    ),
    "QS counts 13 points to whoever wins it in a trick.": (
        lambda: state_after(Hearts(), hands={0: "QS"}),
        "give QS",
    ),
    "You see two more cards, and may discard any two.": (
        lambda: state_after(Skat(), "bid 18", "pass", "pass"),
        "pickup",
    ),
    "Null needs low cards, and 4 of yours are below the ten.": (
        lambda: state_after(
            Skat(), "bid 18", "pass", "pass", hands={1: "7C 8C 9C 7S TS JS QS KS AS AH"}
        ),
        "declare null",
    ),
}


@pytest.mark.parametrize("sentence", EXAMPLES)
def test_a_reason_is_in_a_players_words(sentence):
    build, text = EXAMPLES[sentence]
    state = build()
    assert str(checked(state, state.turn, state.rules.parse_action(text))) == sentence


def test_a_partner_is_not_said_to_have_a_trick_that_an_unseen_card_could_take():
    # The last seat happens to hold no trump, but that is not known.
    hands = {2: "9S TS 9D TD QD", 3: "9C KC QC JC KS"}
    state = state_after(
        Euchre(), *["pass"] * 4, "call H", "play AC", "play TC", hands=hands, undealt="AS"
    )
    assert checked(state, 2, Play("9S")).code == "partner_is_winning"


def test_a_two_is_not_sure_to_win_while_one_seat_may_follow_and_another_not():
    # Late in many hands, so that few cards are out and a two often looks safe.
    twos = 0
    for seed in range(40):
        state = Napoleon(players=6).new_game(seed).deal()
        while state.turn is not None:
            legal = state.legal_actions()
            others = [a for a in legal if not re.match("(play|discard) 2", str(a))]
            if len(state.tricks) >= 5:
                for action in set(legal) - set(others):
                    twos += checked(state, state.turn, action).code != "only_choice"
            state = state.apply(Random(state.step).choice((others or legal)[:12]))
    assert twos


def test_a_variant_with_its_own_winner_is_not_given_the_usual_claims():
    class MightyLoses(NapoleonTricks):
        def winner(self, number, cards, suit):
            return len(cards) - 1 if number > 1 else super().winner(number, cards, suit)

    @attrs.frozen(kw_only=True)
    class Variant(Napoleon):
        trick_rules = MightyLoses

    start = (*NAPOLEON_CALLS, "partner KH", "discard 3D", "discard 4D", *FIRST_TRICK)
    state = state_after(Variant(), *start, hands={0: "AS"})
    assert "win" not in str(checked(state, 0, Play("AS")))


def test_nothing_is_claimed_of_a_trick_whose_ranking_the_seat_does_not_know():
    @attrs.frozen(kw_only=True)
    class Misranked(Euchre):
        def ranking_for(self, trump, facts):
            return Ranking(Suit.CLUBS)

    state = state_after(Misranked(), "order", "discard 9H", hands={0: "AC"}, undealt="9H")
    assert checked(state, 0, Play("AC")).code == "allowed"


def test_each_suggestion_has_the_reason_for_its_own_action():
    advice = advise(euchre(hand="JD AH KH 9C TS", up="TH").view(0), effort=1, seed=0)
    codes = {str(each.action): each.reason.code for each in advice}
    assert codes == {"order": "makes_trump", "order alone": "goes_alone", "pass": "passes_up_card"}
    reason = next(each.reason for each in advice if str(each.action) == "pass")
    assert Card("TH") in reason.sentence.values
    assert reason.printed == str(reason).replace("TH", "10♥") != str(reason)
    assert pickle.loads(pickle.dumps(advice)) == advice
    assert json.loads(json.dumps(advice[0].to_dict()))["reason"].keys() == {"code", "sentence"}


def test_a_remark_has_the_reason_for_the_better_action(tmp_path):
    game = euchre("order", hand="QH TH 9C TS QD", up="AH")
    [remark] = review(game, effort=16).mistakes
    sentence = "In hearts you hold 2 trumps with no bower. An order gives AH to the dealer."
    assert remark.to_dict()["reason"] == {"code": "passes_up_card", "sentence": sentence}
    save(game, tmp_path / "game.jsonl")
    assert f"On 'pass': {sentence}" in cli("review", tmp_path / "game.jsonl", "--effort", "16")[1]


def test_a_remark_gives_no_reason_that_rests_on_an_assumed_card():
    [decision] = decisions(Record(euchre("order", hand="JH JD"), assumed={1: "JD"}))
    assert decision.reason_for(decision.action).code == "allowed"
