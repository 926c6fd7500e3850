from random import Random

import pytest

from tests.games.hands import actors, code, legal, refusal, seats_that_know, then
from tests.primitives.toy import dealt, table_of, throw_in
from trickengine import Card, CardSet
from trickengine.engine import Give, HandOver
from trickengine.primitives import Discarding, Duty, Giving, Passing, card_not_held

HANDS = "2C 3C AC / 2D 3D AD / 2H 3H AH"


def discarding(**options):
    return dealt(HANDS, lambda table: Discarding(table, 1, throw_in, **options))


def giving():
    return dealt(HANDS, lambda table: Giving(table, 1, 0, throw_in))


def passing(count=2, distance=2):
    return dealt(HANDS, lambda table: Passing(table, count, distance, throw_in))


def hands(state):
    return " / ".join(str(state.hand(seat)) for seat in range(3))


def test_a_gift_goes_on_as_it_was_on_a_table_that_has_changed():
    no_ace = Duty("2D 3D", "no_ace", "Keep the ace.")

    def opening(table):
        giving = Giving(table, 1, 0, throw_in, 2, duties=[no_ace])
        return giving.on_table(table.give(2, 1, Card("2H")))

    state = dealt(HANDS, opening)
    assert (state.turn, legal(state)) == (1, ["give 2D", "give 3D"])
    state = then(state, "give 2D", "give 3D")
    assert (state.phase, hands(state)) == ("dealing", "2C 3C AC 2D 3D / AD 2H / 3H AH")


def test_a_pass_goes_on_as_it_was_on_a_table_that_has_changed():
    low = Duty("2C 3C 2D 3D 2H 3H", "no_ace", "Keep the ace.")

    def opening(table):
        passing = Passing(table, 1, 2, throw_in, duties=[low]).after(Give(Card("2C")))
        return passing.on_table(passing.table.give(0, 1, Card("3C")))

    state = dealt(HANDS, opening)
    assert (state.turn, legal(state)) == (1, ["give 3C", "give 2D", "give 3D"])
    state = then(state, "give 3C", "give 2H")
    assert (state.phase, hands(state)) == ("dealing", "3C AC / 2D 3D AD 2H / 2C 3H AH")


def test_a_seat_discards_any_one_card_face_down():
    state = discarding()
    assert (state.turn, legal(state)) == (1, ["discard 2D", "discard 3D", "discard AD"])
    state = state.apply("discard AD")
    assert (state.phase, hands(state)) == ("dealing", "2C 3C AC / 2D 3D / 2H 3H AH")
    assert seats_that_know(state, "AD") == [1]


def test_some_cards_may_have_to_be_discarded_face_up():
    state = discarding(face_up=CardSet("AC AD AH")).apply("discard AD")
    assert seats_that_know(state, "AD") == [0, 1, 2, None]


def test_a_face_down_discard_then_shows_that_it_is_none_of_those():
    state = discarding(face_up=CardSet("AC AD AH")).apply("discard 2D")
    (moved,) = (event for event in state.events_for(0) if event.kind == "moved")
    assert (moved.cards, moved.among) == (None, CardSet("2C 3C 2D 3D 2H 3H"))


def test_a_seat_gives_any_one_card_unseen_by_the_rest():
    state = giving()
    assert (state.turn, legal(state)) == (1, ["give 2D", "give 3D", "give AD"])
    state = state.apply("give 3D")
    assert (state.phase, hands(state)) == ("dealing", "2C 3C AC 3D / 2D AD / 2H 3H AH")
    assert seats_that_know(state, "3D") == [0, 1]


def test_every_seat_passes_so_many_cards_so_many_seats_to_the_left():
    gifts = [f"give {card}" for card in ("2C", "3C", "2D", "AD", "3H", "AH")]
    state = then(passing(count=2, distance=2), *gifts)
    assert (actors(state), state.phase) == ([0, 0, 1, 1, 2, 2], "dealing")
    assert hands(state) == "AC 2D AD / 3D 3H AH / 2C 3C 2H"


def test_a_passed_card_arrives_only_when_all_have_chosen():
    state = then(passing(count=1, distance=1), "give 2C", "give 2D")
    assert (hands(state), seats_that_know(state, "2C")) == ("3C AC / 3D AD / 2H 3H AH", [0])


@pytest.mark.parametrize(
    ("phase", "verb", "other_verb"),
    [(discarding, "discard", "give"), (giving, "give", "discard"), (passing, "give", "play")],
)
def test_only_a_card_in_hand_may_go_and_only_in_the_phases_own_way(phase, verb, other_verb):
    assert refusal(phase(), f"{verb} AH") == ("card_not_held", "You do not hold AH.")
    assert code(phase(), f"{other_verb} AH") == "wrong_phase"


def test_card_not_held_names_only_the_missing_cards():
    hand = CardSet("2C 3C")
    assert card_not_held(hand, Card("2C")) is None
    assert str(card_not_held(hand, CardSet("3C 4C 5C"))) == "You do not hold 4C or 5C."


def test_a_game_cannot_move_cards_that_are_not_there():
    table = table_of(2)
    with pytest.raises(ValueError, match="Seat 0 cannot part with cards that it does not hold"):
        table.give(0, 1, table.hand(1))
    with pytest.raises(ValueError, match="Cannot take 1 of the 0 undealt cards"):
        table.draw(0, 1)
    with pytest.raises(ValueError, match="scored for all 2 seats"):
        HandOver(table, [1])


ACES, THREES = CardSet("AC AD AH"), CardSet("3C 3D 3H")
NO_ACES = Duty(THREES | "2C 2D 2H", "ace_stays", "An ace may not go.")
NO_THREES = Duty(ACES | "2C 2D 2H", "three_stays", "A three goes only when nothing else can.")


def test_several_cards_are_discarded_one_at_a_time():
    state = discarding(count=2).apply("discard AD")
    assert (state.turn, legal(state)) == (1, ["discard 2D", "discard 3D"])
    assert state.apply("discard 2D").phase == "dealing"


@pytest.mark.parametrize("count", [0, 4])
def test_a_count_that_the_hand_cannot_meet_is_refused(count):
    with pytest.raises(ValueError, match=f"1 to 3 cards, not {count}"):
        discarding(count=count)


def test_duties_limit_each_discard_in_their_order():
    state = discarding(count=2, duties=[NO_ACES, NO_THREES])
    assert legal(state) == ["discard 2D"]
    assert refusal(state, "discard AD") == ("ace_stays", "An ace may not go.")
    assert code(state, "discard 3D") == "three_stays"
    assert legal(state.apply("discard 2D")) == ["discard 3D"]


def test_a_face_up_discard_against_a_duty_shows_that_the_seat_had_nothing_else():
    state = discarding(count=2, duties=[NO_ACES, NO_THREES], face_up=THREES)
    state = then(state, "discard 2D", "discard 3D")
    assert [e.cards for e in state.events_for(0) if e.kind == "showed_void"] == [
        CardSet("2C 2D 2H")
    ]
    for seed in range(10):
        assert state.view(0).sample(Random(seed)).hand(1) <= ACES | THREES


def test_the_others_learn_of_a_hidden_card_only_what_holds_for_any_hand():
    def among(kept):
        duty = Duty(CardSet(HANDS.replace("/", "")) - kept, "stays", "That card stays.")
        return discarding(duties=[duty]).apply("discard 2D").events_for(0)[-2].among

    assert among("AC AD") == CardSet("2C 3C 2D 3D 2H 3H AH")
    # A hand of three aces would have had to part with one.
    assert among(ACES) >= ACES


def test_discards_may_go_to_the_winnings_where_only_their_seat_sees_them():
    state = then(discarding(count=2, to_winnings=True, face_up=ACES), "discard 2D", "discard AD")
    assert [str(state.view(seat).won(1)) for seat in (0, 1, None)] == ["AD", "2D AD", "AD"]


def test_several_cards_are_given_within_a_limit():
    state = dealt(HANDS, lambda table: Giving(table, 1, 0, throw_in, 2, duties=[NO_ACES]))
    assert code(state, "give AD") == "ace_stays"
    state = then(state, "give 2D", "give 3D")
    assert hands(state) == "2C 3C AC 2D 3D / AD / 2H 3H AH"
    assert state.view(2).sample(Random(0)).hand_sizes == (5, 1, 3)


def test_duties_limit_every_seats_pass():
    state = dealt(HANDS, lambda table: Passing(table, 1, 1, throw_in, duties=[NO_ACES]).at_once())
    state = state.apply("give 2D", seat=1)
    assert state.why_not("give AH", seat=2).code == "ace_stays"
    assert legal(state) == ["give 2C", "give 3C", "give 2H", "give 3H"]
