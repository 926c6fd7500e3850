"""A card club's program, written against release 1.0. It runs in an empty folder."""

import copy
import json
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import attrs

import trickengine
from trickengine import Card, CardSet, Rank, Suit, View, analysis, bots, engine, records, render
from trickengine.cards import JOKER, pack
from trickengine.cli import main
from trickengine.games import euchre, napoleon
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.primitives import Ranking
from trickengine.testing import as_python, check_state, state_after

NAMES = ("South", "West", "North", "East")
DEAL = "deal JH JD AH KH QH / 9S 10S JS QS KS / 9C 10C JC QC KC / 9D 10D QD KD AD / 9H 10H AS AC"


def raised(kind, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind as error:
        return error
    raise AssertionError(f"{function} did not raise {kind}.")


def march():
    """South holds the five best hearts, and plays them alone."""
    state = Euchre(target=4).new_game(seed=1, dealer=3).apply(DEAL)
    state = state.apply(euchre.Order(alone=True), seat=0).apply("discard 9D")
    while not state.is_over:
        state = state.apply(state.legal_actions()[0])
    return state


def use_cards():
    jack = Card("jd")
    assert jack == Card(Rank.JACK, Suit.DIAMONDS)
    assert (jack.rank, jack.suit, str(jack), f"{jack}") == (11, Suit.DIAMONDS, "JD", "JD")
    assert (JOKER.rank, JOKER.suit, str(JOKER)) == (None, None, "JK")
    assert (Suit("H").symbol, Suit.HEARTS.plural, Suit.HEARTS.is_red) == ("♥", "hearts", True)
    assert Suit.HEARTS.same_colour is Suit.DIAMONDS
    hand = CardSet("JD AH 9H")
    assert hand.of_suit(Suit.HEARTS) == hand - CardSet([jack]) == CardSet("9H AH")
    assert hand & pack().of_rank(Rank.ACE) == CardSet("AH")
    assert hand <= pack(9) and jack in hand and len(hand | CardSet("2C")) == 4
    assert sorted(hand) == list(hand) and len(pack(7, joker=True)) == 33
    raised(trickengine.NotationError, Card, "1S")
    ranking = Ranking(Suit.HEARTS, highest=[Card("JH"), jack], as_trumps=[jack])
    assert ranking.suit_of(jack) is Suit.HEARTS and jack in ranking.cards_of(Suit.HEARTS)
    assert ranking.winner((Card("AH"), jack), Suit.HEARTS) == 1
    assert ranking.sort(hand) == (jack, Card("AH"), Card("9H"))


def use_options():
    assert {"euchre", "hearts", "napoleon"} <= set(trickengine.game_names())
    assert trickengine.get_game("hearts") is Hearts and Hearts.lowest_score_wins
    options = {option.name: option for option in Euchre.options()}
    assert (options["target"].default, options["target"].minimum) == (10, 1)
    assert {7, 8, 9} <= set(options["lowest_rank"].choices)
    assert attrs.evolve(Euchre(), joker=True) == Euchre(joker=True)
    assert len({Euchre(), Euchre(target=10), Hearts()}) == 2
    raised(trickengine.OptionError, Euchre, target=0)
    raised(TypeError, Euchre, no_such_option=1)
    raised(trickengine.UnknownGameError, trickengine.get_game, "no such game")
    assert napoleon.Napoleon().parse_action("bid 13H") == napoleon.Bid(13, Suit.HEARTS)
    late = Hearts().new_game(1, 2, [5, 6, 7, 8], 3)
    assert (late.seed, late.dealer, late.scores, late.hands_scored) == ("1", 2, (5, 6, 7, 8), 3)


def use_states():
    state = Euchre().new_game(dealer=3).apply(DEAL)
    assert (state.phase, state.turn, state.step) == ("bidding", 0, 1)
    assert state.facts.up_card == Card("9H") and state.previous.turn is None
    assert raised(trickengine.IllegalActionError, state.apply, "pass", seat=2).code == (
        "not_your_turn"
    )
    assert state.why_not("pass") is None and state.why_not("?").code == "bad_notation"
    state = state.apply("order alone").apply(engine.Discard("9D"))
    assert (state.trump, state.suit_of("JD"), state.sitting_out) == (Suit.HEARTS, Suit.HEARTS, (2,))
    assert [str(card) for card in state.sorted_hand(0)] == ["JH", "JD", "AH", "KH", "QH"]
    assert state.events_for(1)[0].action is None and state.history[1] == (0, euchre.Order(True))
    assert copy.deepcopy(state) == pickle.loads(pickle.dumps(state)) == state
    view = View.from_dict(json.loads(json.dumps(state.view(0).to_dict())), Euchre)
    assert view == state.view(0) == view.sample(random.Random(1)).view(0)
    seen = []
    for event in view.seen:
        assert isinstance(event.describe(NAMES), str)
        match event:
            case euchre.TrumpMade(maker, trump, alone):
                seen.append((maker, trump, alone))
            case engine.Acted(seat, _, euchre.Order(alone)):
                seen.append((seat, alone))
    assert seen == [(0, True), (0, Suit.HEARTS, True)]
    end = march()
    assert (end.scores, end.winners, end.tricks_won) == ((4, 0, 4, 0), (0, 2), (5, 0, 0, 0))
    assert end.results[0].points == end.scores and end.tricks[0].seats == (0, 1, 3)


def use_files():
    state = march()
    assert trickengine.loads(trickengine.dumps(state), Euchre) == state
    record = records.Record(state, players=NAMES, title="Friday", metadata={"room": 12})
    record = record.with_note(2, "Bold.").with_line(1, ["pass"])
    trickengine.save(record, "friday.jsonl")
    assert list(records.read(Path("friday.jsonl"))) == [record]
    assert record.notes[0] == records.Note(2, "Bold.")
    assert record.state_after(record.lines[0]) == record.state_at(1).apply("pass")
    assert len(list(record.states())) == state.step + 1
    records.write([record], "friday.egn")
    assert records.reads(Path("friday.egn").read_text("utf-8"))[0].state.scores == state.scores
    raised(trickengine.RecordError, trickengine.load, "friday.jsonl", Hearts)
    with records.Journal.create("live.jsonl", Euchre().new_game(dealer=3)) as journal:
        journal.deal()
        live = journal.apply("pass", seat=0, step=1)
        journal.note("Timid.")
        assert raised(trickengine.IllegalActionError, journal.apply, "pass", step=1).code == (
            "stale_step"
        )
    with records.Journal.open("live.jsonl", Euchre) as journal:
        assert journal.state == journal.record.state == live and not journal.repaired
        assert journal.undo().step == 1
    assert "South" in render.tell(record, seat=0) and "South" in render.to_html(record)
    assert render.summary(record) and str(state) and state.view(1)._repr_html_()


def use_bots_and_analysis():
    def first(view):
        return view.legal_actions()[0]

    seats = [first, bots.random(1), bots.basic(2), bots.search(3, effort=1)]
    assert bots.play_out(Euchre().new_game(seed=1), seats, hands=1).hands_scored == 1
    with ThreadPoolExecutor(1) as pool:
        result = analysis.simulate(
            Euchre(hands=1), [bots.basic(), first], games=4, seed=1, executor=pool
        )
    assert result.games == 4 and json.dumps(result.to_dict())
    rate = result.standings[0].win_rate
    assert rate.low <= rate.value <= rate.high
    lead = records.Record(march()).state_at(3)
    assert analysis.solve(lead) == dict.fromkeys(lead.legal_actions(), 5)
    review = analysis.review(march(), 0, effort=2)
    assert review.judged and json.dumps(review.to_dict())


def use_the_testing_kit():
    state = state_after(Euchre(), "order", hands={0: "JH JD AH KH QH"}, undealt="9H", dealer=3)
    assert (state.trump, state.phase) == (Suit.HEARTS, "discarding")
    check_state(state)
    assert "Euchre" in as_python(state)


def use_the_commands():
    trickengine.save(march(), "game.jsonl")
    for command in [
        "games",
        "replay game.jsonl --json",
        "replay game.jsonl --html game.html --seat 1",
        "convert game.jsonl game.egn --game 1",
        "review game.jsonl --seat 0 --effort 2 --json",
        "simulate euchre --rule hands=1 --seed 1 --bots basic,random --games 2 --jobs 1 --json",
    ]:
        assert main(command.split()) == 0, command
    assert main(["replay", "missing.jsonl"]) == 2
