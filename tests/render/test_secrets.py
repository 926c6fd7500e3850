"""What is shown must not depend on what the onlooker cannot know."""

import re
from types import SimpleNamespace

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import RECORDS, needs_records
from tests.render.games import DEAL, HAND, NAMES, after, games_in, swapped
from trickengine import TrickEngineError, game_names, get_game
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.records import Note, Record, read
from trickengine.render import tell, to_html
from trickengine.testing import state_after, states, twins

shows = pytest.mark.parametrize("show", [tell, to_html])


def remark(step, seat, sentence, hindsight=False):
    return SimpleNamespace(step=step, seat=seat, sentence=sentence, hindsight=hindsight)


@pytest.mark.parametrize("name", game_names())
@settings(max_examples=12)
@given(data=st.data())
def test_games_that_a_seat_cannot_tell_apart_are_shown_alike(name, data):
    state = data.draw(states(get_game(name)))
    seat = data.draw(st.sampled_from([*range(state.rules.players), None]))
    one, other = data.draw(twins(state, seat)), data.draw(twins(state, seat))
    assert tell(one, seat=seat) == tell(other, seat=seat)
    assert to_html(one, seat=seat) == to_html(other, seat=seat)
    assert str(one.view(seat)) == str(other.view(seat))
    assert one.view(seat)._repr_html_() == other.view(seat)._repr_html_()


@shows
@pytest.mark.parametrize(("seat", "saw_it"), [(0, False), (None, False), (3, True), (..., True)])
def test_only_the_dealer_is_shown_the_discard(show, seat, saw_it):
    one, other = after(*HAND, seed=1), after(*swapped(HAND, "QH", "AS"), seed=2)
    assert (show(one, seat=seat) != show(other, seat=seat)) == saw_it


@shows
def test_a_seat_is_shown_nothing_that_was_written_afterwards(show):
    bare = Record(after(*HAND), NAMES)
    written = attrs.evolve(
        bare.with_line(3, ["discard KH"]),
        title="The bare left bower",
        notes=[Note(0, "East holds both red honours."), Note(5, "West has the ace.")],
        metadata={"kitty": "QS KS AS"},
    )
    assert show(written, seat=0) == show(bare, seat=0)
    assert show(written) != show(bare)


@shows
def test_a_seat_is_shown_only_remarks_on_what_it_could_know(show):
    remarks = [remark(2, 0, "Own"), remark(3, 1, "Theirs"), remark(5, 0, "Open", hindsight=True)]

    def shown(seat):
        text = show(after(*HAND), seat=seat, remarks=iter(remarks))
        return [each.sentence for each in remarks if each.sentence in text]

    assert (shown(...), shown(0), shown(None)) == (["Own", "Theirs", "Open"], ["Own"], [])


@shows
def test_remarks_are_not_spread_over_several_games(show):
    with pytest.raises(TrickEngineError, match="Remarks belong to one game"):
        show([after(*HAND)] * 2, remarks=[remark(2, 0, "Bold.")])


@shows
@pytest.mark.parametrize("seat", [4, -1, True, "0"])
def test_a_seat_that_the_game_lacks_is_refused(show, seat):
    with pytest.raises(TrickEngineError, match="There is no seat"):
        show(after(), seat=seat)


def _napoleon():
    actions = ("bid 20S", ..., "partner AS", "discard 2C", "discard 3H")
    return state_after(Napoleon(), *actions, undealt="2C 3D", hands={0: "3H"})


ASSUMED = {
    "a discard": (after(*HAND), "QH", "AS"),
    "the up-card": (after(DEAL, *["pass"] * 8), "JS", "AS"),
    "a hand that sits out": (after(DEAL, "order alone", "discard QH"), "JH", "KS"),
    "a card given": (
        after(DEAL, "order alone", "discard QH", "give JH", rules=Euchre(partners_best=True)),
        "JH",
        "KS",
    ),
    "the blind": (_napoleon(), "2C", "3D"),
    "the pass": (
        state_after(Hearts(), "give 2D", "give 3D", "give 4D", ..., "play 2C", hands={0: "AS"}),
        "2D",
        "AS",
    ),
}


@shows
@pytest.mark.parametrize("case", ASSUMED)
def test_how_assumed_cards_were_filled_in_never_shows(show, case):
    state, *cards = ASSUMED[case]
    actions = swapped([action for _, action in state.history], *cards)
    other = after(*actions, rules=state.rules, dealer=state.rules.players - 1)
    assert show(state) != show(other)
    for seat in (..., *range(state.rules.players)):
        one, two = (Record(each, assumed={1: cards}) for each in (state, other))
        assert show(one, seat=seat) == show(two, seat=seat)


def test_assumed_cards_are_told_as_unknown():
    text = tell(Record(_napoleon(), assumed={1: "2C AS"}))
    assert "picks up 3D and an unknown card." in text
    assert "discards 3H and an unknown card." in text
    assert "calls the holder of AS" in text


def test_an_assumed_card_stays_unknown_in_an_alternative_line():
    record = Record(after(*HAND), assumed={1: "QH"}).with_line(1, ["order", "discard QH"])
    assert tell(record).count("discards an unknown card") == 2
    assert "QH" not in str(games_in(to_html(record)))


def test_cards_are_assumed_in_one_deal_only():
    text = tell(Record(after(*HAND, DEAL), assumed={1: "QH"}))
    first, second = text.split("Hand 2")
    assert ("QH" in first, "QH" in second) == (False, True)


@shows
def test_a_seat_is_shown_no_card_but_its_own_and_the_up_card_before_the_play(show):
    text = show(after(DEAL, "pass", "order", "discard QH"), seat=0)
    text = str(games_in(text)) if show is to_html else text
    assert set(re.findall(r"\b[9TJQKA][CDHS]\b", text)) == {"9C", "TC", "JC", "QC", "KC", "JS"}


@needs_records
@pytest.mark.parametrize("name", ["egn/comeback.egn", "egn/vwec-finals.egn"])
def test_no_card_that_a_real_record_leaves_out_is_named(name):
    [record] = read(RECORDS / name)
    _, *hands = tell(attrs.evolve(record, notes=(), lines=())).split("\nHand ")
    deals = [step for step, (seat, _) in enumerate(record.state.history, 1) if seat is None]
    assert record.assumed
    for step, text in zip(deals, hands, strict=True):
        assert not [card for card in record.assumed.get(step, ()) if str(card) in text]
