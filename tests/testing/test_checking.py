import pickle

import attrs
import pytest

import trickengine
from tests.testing import broken_powers, odd_tricks, plugins, speaking, stating
from trickengine.engine import HandOver
from trickengine.games.euchre import Euchre
from trickengine.games.napoleon import Napoleon
from trickengine.testing import BrokenLawError, check_game, check_state, state_after
from trickengine.testing.laws import LAWS

# Each plugin, its law, and the fewest actions that show the fault, counting the deal.
BROKEN = [
    (plugins.ChangesTheOldState, "states_never_change", 1),
    (plugins.DescribesAnActionWithNames, "parts_fit", 1),
    (plugins.MisprintsAnAction, "action_text_round_trips", 1),
    (plugins.RefusesAListedAction, "listed_actions_apply", 4),
    (plugins.ListsAnActionTwice, "listed_actions_apply", 1),
    (plugins.ReachesADeadEnd, "listed_actions_apply", 1),
    (plugins.CrashesWhileRefusing, "unlisted_actions_are_refused", 1),
    (plugins.CrashesOnBadText, "unlisted_actions_are_refused", 0),
    (plugins.LeadsByItsDirection, "seating_changes_no_play", 1),
    (plugins.UsesGlobalRandom, "same_seed_same_game", 3),
    (plugins.RemembersOtherGames, "same_seed_same_game", 15),
    (plugins.NeverEndsAHand, "hands_end", 1),
    (plugins.LosesACard, "cards_are_conserved", 3),
    (plugins.UndoesADiscard, "cards_are_conserved", 3),
    (plugins.SplitsPartners, "scores_add_up", 15),
    (plugins.ForgetsAnOutcome, "outcomes_are_listed", 5),
    (plugins.HasAnOptionThatNoLogHolds, "logs_round_trip", 0),
    (plugins.AnnouncesAnUndeclaredEvent, "events_are_declared", 2),
    (plugins.ForgetsWhenPickled, "pickles_round_trip", 0),
    (plugins.LeaksThroughFacts, "secrets_are_kept", 3),
    (plugins.LeaksThroughAnUncomparedField, "secrets_are_kept", 2),
    (plugins.LeaksThroughAnEvent, "secrets_are_kept", 2),
    (plugins.LeaksToOneSeat, "secrets_are_kept", 3),
    (plugins.LeaksThroughARefusal, "secrets_are_kept", 1),
    (plugins.LeaksThroughAnErrorCode, "secrets_are_kept", 1),
    (plugins.LeaksThroughTheTurn, "secrets_are_kept", 3),
    (plugins.LeaksSecretSides, "secrets_are_kept", 3),
    (plugins.MisleadsSampling, "samples_fit_the_view", 3),
    (plugins.HoldsAListInItsFacts, "views_round_trip", 2),
    # Acting out of turn.
    (speaking.WaitsForTheOpponents, "secrets_are_kept", 2),
    (speaking.RevealsThePartnerTooSoon, "secrets_are_kept", 2),
    (speaking.OffersWhatTheTakerCannotKnow, "speakers_stay_secret", 2),
    (speaking.DoublesForEver, "nobody_waits_out_of_turn", 2),
    (speaking.PassesTheTurnOn, "nobody_waits_out_of_turn", 2),
    # The powers of the trick core.
    (broken_powers.SortsAceHighInALowContract, "hands_sort_as_they_play", 1),
    (broken_powers.DrawsForTheWinnerAlone, "no_cards_are_left_over", 7),
    (broken_powers.EndsEarlyOnAnOldTable, "cards_are_conserved", 2),
    (broken_powers.OffersAnActionForEver, "hands_end", 1),
    (broken_powers.ForbidsWhatItLists, "listed_actions_are_not_forbidden", 1),
    (broken_powers.TellsASecretDuty, "secrets_are_kept", 2),
    (broken_powers.ShowsCardsThatItLacks, "shown_cards_are_held", 1),
    (broken_powers.HintsAtAHiddenHand, "secrets_are_kept", 1),
    (broken_powers.NeverLooks, "players_see_their_cards", 1),
    (broken_powers.HidesTheDummy, "players_see_their_cards", 2),
    (broken_powers.BidsAloudAtOnce, "choices_at_once_are_sealed", 1),
    (broken_powers.CountsSealedBidsInItsFacts, "choices_at_once_are_sealed", 1),
    (broken_powers.ForgetsItsBags, "carried_facts_are_kept", 13),
    (broken_powers.RefusesItsOwnBags, "carried_facts_are_kept", 13),
    (broken_powers.CarriesAnUnseenCard, "secrets_are_kept", 13),
    (broken_powers.CrownsHalfASide, "winners_are_whole_sides", 13),
    (broken_powers.AlwaysWinsTogether, "winning_is_not_certain", 13),
    (broken_powers.LooksUpAnOpenBid, "open_bids_have_no_limit", 1),
    (broken_powers.ForgetsToAddItsFacts, "facts_are_declared", 1),
    (broken_powers.ScoresTheLastTrickToo, "goals_keep_their_promise", 1),
    (broken_powers.HasAGoalForNoSeat, "goals_keep_their_promise", 1),
    (stating.StatesTooLittle, "statements_match_the_rules", 2),
    (broken_powers.ListsBothCopies, "listed_actions_apply", 1),
    (odd_tricks.ForgetsToDiscard, "no_cards_are_left_over", 13),
    (odd_tricks.OffersACardThatItLacks, "face_down_cards_are_held", 1),
    (odd_tricks.CountsFaceDownCardsAloud, "secrets_are_kept", 5),
    (odd_tricks.FollowsTheLastCard, "the_suit_led_is_followed", 3),
    (odd_tricks.NamesASuitThatIsNotInPlay, "the_suit_led_is_followed", 1),
    (odd_tricks.CountsOnlyWholeTricks, "winnings_are_counted", 4),
    (broken_powers.MiscountsInAHouseRule, "listed_actions_apply", 4),
]


def broken(rules, **arguments):
    with pytest.raises(BrokenLawError) as caught:
        check_game(rules, **arguments)
    return caught.value


@pytest.mark.parametrize(("game", "law", "steps"), BROKEN, ids=[b[0].__name__ for b in BROKEN])
def test_a_broken_plugin_is_caught_under_its_law_in_its_shortest_game(game, law, steps):
    error = broken(game())
    assert (error.law, error.state.step) == (law, steps)
    assert str(error).startswith(f"{game.__name__} breaks the law {law}. ")


def test_every_law_has_a_plugin_that_breaks_it():
    assert {law for _, law, _ in BROKEN} == {law.name for law in LAWS}


def test_the_game_that_they_are_made_from_passes_and_is_left_unregistered():
    names = trickengine.game_names()
    check_game(plugins.Tiny(), effort=5)
    assert trickengine.game_names() == names
    assert "tiny" not in names


def test_a_game_that_only_sits_anticlockwise_passes():
    check_game(plugins.Anticlockwise(), effort=1)


def test_a_game_with_a_secret_action_of_its_own_passes():
    check_game(plugins.Sends(), effort=3)


@pytest.mark.parametrize("game", [plugins.ListsItsDuties, plugins.EndsOnAnInt])
def test_a_type_that_the_compiled_build_refuses_fails_on_either_build(game):
    with pytest.raises((BrokenLawError, TypeError), match=r"(tuple|bool)(, not| object expected)"):
        check_game(game())


def test_a_failed_check_leaves_nothing_registered():
    names = trickengine.game_names()
    broken(plugins.HasAnOptionThatNoLogHolds())
    assert trickengine.game_names() == names


def test_a_local_subclass_needs_no_name_of_its_own():
    class Generous(Euchre):
        def points_for_defenders(self, tricks, facts):
            return 3

    check_game(Generous(), effort=1)
    assert trickengine.get_game("euchre") is Euchre


def test_the_report_ends_with_python_that_builds_the_failing_state():
    error = broken(plugins.RefusesAListedAction())
    pasted = {}
    exec(str(error).split("\n\n", 1)[1], pasted)
    assert pasted["state"] == error.state
    with pytest.raises(trickengine.IllegalActionError, match="may not double"):
        pasted["state"].apply("take 2")


def test_a_crash_keeps_its_traceback():
    assert isinstance(broken(plugins.CrashesWhileRefusing()).__cause__, AttributeError)


def test_the_error_is_an_assertion_and_pickles():
    error = broken(plugins.ListsAnActionTwice())
    assert isinstance(error, AssertionError)
    assert isinstance(error, trickengine.TrickEngineError)
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_a_fault_late_in_a_game_keeps_only_its_last_hand():
    class ScoresHalves(plugins.Tiny):
        def all_passed(self, table):
            return HandOver(table, [0.5] * 4 if table.hands_scored else None)

    error = broken(ScoresHalves())
    assert [str(action) for _, action in error.state.history[1:]] == ["pass"] * 4
    assert "hands_scored=" in str(error)


def test_a_class_is_checked_under_random_options():
    @attrs.frozen(kw_only=True)
    class BrokenIfLong(plugins.Tiny):
        def choices(self):
            return super().choices() * (2 if self.hands > 3 else 1)

    check_game(BrokenIfLong(), effort=1)
    assert broken(BrokenIfLong).state.rules.hands > 3


def test_a_napoleon_whose_facts_tell_the_partner_is_caught():
    class Indiscreet(Napoleon):
        def facts(self, table):
            facts = super().facts(table)
            return attrs.evolve(facts, partner=table.sides[0][-1]) if table.sides else facts

    state = state_after(Indiscreet(), ..., "partner AS", hands={1: "AS"})
    with pytest.raises(BrokenLawError, match=r"secrets_are_kept.*AS.*facts\.partner"):
        check_state(state)


@pytest.mark.parametrize("seed", range(5))
def test_a_refusal_that_tells_of_one_unseen_card_is_caught_with_the_least_effort(seed):
    class TellsTheLastCard(plugins.Tiny):
        def refusal(self, table, action):
            is_last = getattr(action, "card", None) == table.undealt[-1]
            return trickengine.IllegalActionError("last", "Not that.") if is_last else None

    assert broken(TellsTheLastCard(), effort=1, seed=seed).law == "secrets_are_kept"


def test_what_the_rules_show_can_be_declared():
    def takers_cards(state, seat):
        taker = state.facts.taker
        return () if taker is None else state.hand(taker)

    state = state_after(plugins.Melds(), "take", "discard *")
    with pytest.raises(BrokenLawError, match="secrets_are_kept"):
        check_state(state)
    check_state(state, revealed=takers_cards)
    check_game(plugins.Melds(), effort=2, revealed=takers_cards)


@pytest.mark.parametrize(
    ("call", "sentence"),
    [
        (lambda: check_game("euchre"), "not the rules of a game"),
        (lambda: check_game(Euchre(), effort=0), "effort must be"),
        (lambda: check_state(Euchre()), "not a state"),
    ],
)
def test_a_wrong_call_is_refused(call, sentence):
    with pytest.raises(trickengine.TrickEngineError, match=sentence):
        call()
