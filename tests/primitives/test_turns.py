from tests.primitives.toy import table_of
from trickengine.primitives import around, left_of


def test_around_goes_clockwise_from_the_left_and_ends_with_the_seat_itself():
    assert around(table_of(5), 2) == (3, 4, 0, 1, 2)
    assert around(table_of(3), 2) == (0, 1, 2)


def test_around_skips_seats_that_sit_out():
    table = table_of(5).sit_out(4).sit_out(1)
    assert around(table, 2) == (3, 0, 2)
    assert around(table, 1) == (2, 3, 0)


def test_left_of_the_last_seat_is_seat_0():
    assert [left_of(table_of(3), seat) for seat in range(3)] == [1, 2, 0]


def test_left_of_skips_seats_that_sit_out():
    table = table_of(5).sit_out(4).sit_out(0).sit_out(2)
    assert [left_of(table, seat) for seat in range(5)] == [1, 3, 3, 1, 1]
