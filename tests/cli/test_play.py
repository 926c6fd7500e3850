import io
import re
import signal
import subprocess
import sys

import attrs
import pytest

import trickengine
from tests.helpers import cli
from trickengine import bots, load, save
from trickengine.cli import play as play_command
from trickengine.cli import play_session
from trickengine.cli.play_menu import menu_of
from trickengine.engine.game import registry
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.records import Journal, Record, read
from trickengine.testing import state_after

# Seat 0 has the left bower as its only heart, and must follow seat 3's lead of a trump.
DEAL = "deal JD 9C TC QC AS / AC 9D TD QD KD / AD JC KC QS KS / KH AH JH 9S TS / 9H TH QH JS"
TO_BID = Euchre().new_game(seed=1, dealer=3).apply(DEAL)
TO_FOLLOW = Euchre().new_game(seed=1, dealer=2).apply(DEAL)
TO_FOLLOW = TO_FOLLOW.apply("order").apply("discard JC").apply("play AH")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.fixture
def play(monkeypatch, path):
    """Type lines into a saved game, which starts from a state if one is given."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def play(game, *lines, options=(), bots=("--bots", "basic")):
        if not isinstance(game, str):
            save(game, path)
            game = load(path).rules.name
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        status, out, err = cli("play", game, "--save", path, *bots, *options)
        assert (status, err) == (0, "")
        return out

    return play


@pytest.mark.parametrize(
    ("game", "rule"), [("euchre", "target=10"), ("napoleon", "hands=2"), ("hearts", "hands=1")]
)
def test_a_whole_game_is_played(play, path, game, rule):
    out = play(game, *["1"] * 200, options=["--seed", "1", "--rule", rule])
    state = load(path)
    assert state.is_over
    assert ("You win!" if 0 in state.winners else "You lose.") in out
    assert "Game over" in play(game)


def test_a_plugin_with_no_bot_of_its_own_is_played(play, path, monkeypatch):
    monkeypatch.setattr(registry, "_GAMES", dict(registry._GAMES))

    @trickengine.register_game
    @attrs.frozen(kw_only=True)
    class Botless(Euchre):
        name = "botless"

        def basic_bot(self):
            return None

    state = Botless().new_game(seed=1, dealer=2).apply(DEAL)
    assert "Hint: " in play(state, "hint", bots=())
    assert load(path).turn == 0
    status, _, err = cli("play", "botless", "--bots", "basic")
    assert (status, "no basic bot" in err) == (2, True)


def test_where_choices_are_numbers_a_number_is_that_choice(play, path):
    oh_hell = pytest.importorskip("oh_hell")
    state = oh_hell.OhHell().new_game(seed=1, dealer=3).deal()
    assert "1)" not in play(state, "2", bots=("--bots", "random")).partition("> 2")[0]
    assert str(load(path).history[1][1]) == "bid 2"


def test_a_number_never_picks_a_bid_of_another_amount(play, path):
    out = play(trickengine.get_game("napoleon")().new_game(seed=1, dealer=4).deal(), "13", "13h")
    assert "1) pass" in out and "2)" not in out.partition("> 13")[0]
    assert "'13' is not one of the choices" in out
    assert str(load(path).history[1][1]) == "bid 13H"


def test_an_open_ended_game_is_dealt_on_or_ended_by_the_person(play, path):
    state = bots.play_out(Euchre(target=None).new_game(seed=1), bots.basic(), hands=1)
    out = play(state, DEAL, "hint")
    assert "1) deal  2) end" in out
    assert load(path) == state
    play(state, "")
    assert load(path).history[state.step] == state.deal().history[-1]
    play(state, "end")
    assert load(path) == state.apply("end")


def test_the_hand_is_sorted_under_trump_and_only_legal_choices_are_listed(play):
    out = play(TO_FOLLOW)
    assert "Your hand  J♦ " in out
    assert "Play:  1) J♦" in out
    assert "2)" not in out


def test_no_other_seats_cards_are_shown(play):
    out = play(TO_BID, "hint", "help", "help me")
    shown = {
        card for card in Euchre().pack if f"{card.rank}{card.suit.symbol}" in out.replace("10", "T")
    }
    assert shown == set(TO_BID.hand(0) | "9H")


def test_a_wrong_card_gets_the_rules_sentence_and_changes_nothing(play, path):
    assert str(TO_FOLLOW.why_not("play 9C")) in " ".join(play(TO_FOLLOW, "9c").split())
    assert load(path) == TO_FOLLOW


@pytest.mark.parametrize("typed", ["1", "jd", "J♦", " Play  JD ", ""])
def test_a_choice_is_typed_in_any_of_its_forms(play, path, typed):
    play(TO_FOLLOW, typed)
    assert str(load(path).history[TO_FOLLOW.step][1]) == "play JD"


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("", "Type one of the choices"),
        ("0", "from 1 to 3"),
        ("9" * 5000, "from 1 to 3"),
        ("1 2", "not one of the choices"),
        ("[red]\x1b[2J", "'[red]\\x1b[2J' is not one of the choices"),
        ("undo", "no move to take back"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_anything_else_is_answered_once_and_changes_nothing(play, path, typed, answer):
    out = play(TO_BID, typed)
    assert out.count(answer) == 1
    assert "\x1b" not in out
    assert load(path) == TO_BID


def test_several_cards_are_passed_at_once_or_not_at_all(play, path):
    state = Hearts().new_game(seed=1, dealer=0).deal()
    cards = [str(card) for card in state.sorted_hand(0)]
    assert "too many cards: choose 3" in play(state, "1 2 3 4", "1 1")
    assert load(path) == state
    play(state, f"give {cards[5]}, 1 2")
    given = [str(action.card) for _, action in load(path).history[1:4]]
    assert given == [cards[5], cards[0], cards[1]]


def test_a_hint_is_the_first_choice_of_advise_and_makes_no_move(play, path):
    # These five trumps take every trick, and the four points for that win the game.
    sure = state_after(Euchre(), hands={0: "JH JD AH KH QH"}, undealt="9H", scores=(6, 9, 6, 9))
    out = play(sure, "hint")
    assert "Hint: order alone (+4.00 points in this hand, 100% to win the game)" in out
    assert load(path) == sure


def test_the_opponents_search_unless_others_are_named(play, path, monkeypatch):
    def passes(seed):
        return lambda view: view.legal_actions()[0]

    def orders(seed):
        return lambda view: view.legal_actions()[:2][-1]

    monkeypatch.setitem(play_command._BOTS, "search", orders)
    monkeypatch.setitem(play_command._BOTS, "random", passes)
    assert "West orders it up" in play(TO_BID, "pass", bots=())
    out = play(TO_BID, options=["--seat", "2"], bots=("--bots", "random, Random,search"))
    assert "South passes" in out and "West orders it up" in out


def test_another_seat_is_taken_and_kept_with_its_name(play, path):
    out = play("euchre", "1", "undo", options=["--seed", "1", "--seat", "1", "--names", "Ann"])
    state = load(path)
    assert "You are Ann, with East as your partner." in out
    assert "Taken back" in out and state.turn == 1
    hand = " ".join(f"{card.rank}{card.suit.symbol}" for card in state.sorted_hand(1))
    assert f"Your hand  {hand}" in out.replace("10", "T")
    assert "You are Ann," in play("euchre")
    assert "You are C, with A as" in play("euchre", options=["--seat", "2", "--names", "A,B,C,D"])


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--bots", "clever", "There is no bot 'clever'"),
        ("--bots", "basic,basic", "one bot or 3, not 2"),
        ("--seat", "4", "There is no seat 4"),
        ("--names", "A,B", "your name or 4 names, not 2"),
    ],
)
def test_a_wrong_table_is_refused_before_a_file_is_made(path, flag, value, cause):
    status, _, err = cli("play", "euchre", flag, value, "--save", path)
    assert (status, path.exists()) == (2, False)
    assert cause in err


def test_undo_takes_back_the_bots_replies_too_even_in_a_later_sitting(play, path):
    play(TO_BID, "pass")
    assert load(path).step > TO_BID.step + 1
    assert "Taken back: pass" in play("euchre", "undo")
    assert load(path) == TO_BID


def test_the_same_command_takes_a_game_up_where_it_was_left(play, path):
    options = ["--seed", "5", "--rule", "stick-the-dealer=true"]
    play("euchre", *"1111", options=options)
    in_one_sitting = load(path)
    path.unlink()
    assert "saved" in play("euchre", "1", "1", "quit", "1", options=options)
    play("euchre", "1", options=options)
    play("euchre", "1")
    assert load(path) == in_one_sitting


def test_without_save_nothing_is_written(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\nundo\n"))
    status, out, _ = cli("play", "euchre", "--bots", "basic")
    assert (status, list(tmp_path.iterdir())) == (0, [])
    assert "Taken back" in out
    assert "--save" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["hearts"], "log of euchre"),
        (["euchre", "--rule", "target=5"], "target=10"),
        (["euchre", "--seed", "2"], "seed"),
    ],
)
def test_a_saved_game_is_not_taken_for_another(path, words, cause):
    save(TO_BID, path)
    status, _, err = cli("play", *words, "--save", path)
    assert (status, load(path)) == (2, TO_BID)
    assert cause in err


def test_a_game_that_is_being_played_is_refused(path):
    with Journal.create(path, TO_BID):
        status, _, err = cli("play", "euchre", "--save", path)
    assert status == 2
    assert "open in a journal" in err


def test_saved_names_stay_text(play):
    out = play(Record(TO_BID, players=["[bold]AS", "{0}", "\x1b[2J", ":smile:"]))
    assert "You are [bold]AS, with \\x1b[2J as your partner." in out
    assert ":smile: deals." in out
    assert "{0}" in out


def test_without_rich_it_says_what_to_install(monkeypatch, path):
    monkeypatch.setitem(sys.modules, "rich", None)
    status, _, err = cli("play", "euchre", "--save", path)
    assert (status, path.exists()) == (2, False)
    assert "trickengine[cli]" in err


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_ctrl_c_leaves_cleanly_and_loses_nothing(path, monkeypatch):
    save(TO_BID, path)
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    # A job in the background inherits an ignored SIGINT.
    program = (
        "import signal, sys, trickengine.cli;"
        "signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(trickengine.cli.main())"
    )
    command = [sys.executable, "-c", program, "play", "euchre", "--bots", "basic", "--save", path]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        process.stdin.write(b"\xff\norder\n")
        process.stdin.flush()
        assert any(b"9H is turned up" in line for line in process.stdout)
        while b"South orders" not in process.stdout.readline():
            assert process.poll() is None
        process.send_signal(signal.SIGINT)
        assert b"The game is saved" in process.stdout.read()
        assert (process.wait(), process.stderr.read()) == (0, b"")
    assert str(load(path).history[1][1]) == "order"


def test_a_game_with_assumed_cards_is_not_played_on(path):
    save(Record(Euchre().new_game(dealer=3).apply(DEAL), assumed={1: "AS"}), path)
    status, out, err = cli("play", "euchre", "--save", path)
    assert (status, out) == (2, "")
    assert "assumed, not known" in err


def test_the_menu_holds_only_the_persons_cards_while_all_pass_at_once():
    state = Hearts(pass_together=True).new_game(1).deal()
    assert {action.card for action in menu_of(state).actions} == set(state.hand(0))
    with pytest.raises(ValueError):
        menu_of(state).read(str(next(iter(state.hand(1)))))


def test_a_pass_is_taken_back_whole_whatever_the_others_did_meanwhile(play, path):
    dealt = Hearts(pass_together=True).new_game(1).deal()
    start = dealt.apply(dealt.view(2).legal_actions()[0], seat=2)
    assert play(start, "1", "1 2", "undo").count("Taken back: give") == 1
    assert load(path) == start


def test_the_declarer_chooses_from_the_dummys_sorted_cards(play, path):
    calls = ("bid 1NT", "pass", "pass", "pass", "play 2C")
    hands = {1: "2C", 2: "3C AC 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD"}
    state = state_after(Bridge(), *calls, hands=hands, dealer=0)
    out = play(state, "1")
    assert "Play a card from the dummy." in out
    assert "1) A♣  2) 3♣" in out
    assert "North and South: 0 of 7 tricks" in out
    assert str(load(path).history[state.step][1]) == "play AC"


def test_the_seats_have_the_games_own_names_and_are_saved_with_them(play, path):
    out = play("bridge", options=["--seed", "1", "--seat", "1"])
    assert "You are East, with West as your partner." in out
    assert read(path)[0].players == ("North", "East", "South", "West")


@pytest.mark.parametrize("typed", ["1h", "bid 1♥"])
def test_every_bid_is_drawn_with_its_suit_and_can_be_typed_so(play, path, typed):
    state = Bridge().new_game(seed=1, dealer=0).deal()
    out = play(state, typed)
    assert all(words in out for words in ("bid 1♥", "bid 2♥", "North bids 1♥."))
    assert str(load(path).history[1][1]) == "bid 1H"


def test_napoleon_tells_who_has_passed_why_a_trick_is_won_and_how_the_bid_stands(play):
    out = play(Napoleon().new_game(seed=1, dealer=0).deal(), *["1"] * 12)
    assert re.search(r"│ West +Northwest +Northeast +East +South +│\n│ (Pass|\d+.) ", out)
    assert re.search(r"wins trick 1 with .+: the best of the suit led\.", out)
    assert re.search(r"\d+ of \d+ scoring cards", out)
    assert "(partner)" not in out.partition("is the partner")[0]
    assert not re.search(r"\(.*(partner|side)", out.partition("Between hands")[2])


def test_a_long_refusal_is_broken_between_words(play):
    lines = play(TO_FOLLOW, "9c").partition("> 9c\n")[2].splitlines()
    assert max(map(len, lines)) <= 80
    assert " ".join(" ".join(lines[:2]).split()) == str(TO_FOLLOW.why_not("play 9C"))


@pytest.mark.parametrize("typed", ["order up", "Order it up!", "hearts"])
def test_the_words_of_the_prompt_are_taken(play, path, typed):
    play(TO_BID, typed)
    assert str(load(path).history[1][1]) == "order"


def test_a_rank_before_a_suit_is_no_number_of_the_menu(play, path):
    state = state_after(Hearts(), hands={0: "2C 3D"})
    play(state, "2 clubs, 3 of diamonds")
    assert [str(action) for _, action in load(path).history[1:]] == ["give 2C", "give 3D"]


def test_a_hint_gives_its_reason_and_rules_the_rules(play):
    out = " ".join(play(TO_FOLLOW, "hint", "rules", bots=("--bots", "easy")).split())
    assert "You have no other choice." in out
    assert " ".join(Euchre().how_to_play().split()) in out


def test_a_hint_for_two_discards_names_both(play, path, monkeypatch):
    monkeypatch.setattr(play_session, "_HINT_EFFORT", 1)
    state = state_after(Napoleon(), "bid 13C", *["pass"] * 4, "partner AS")
    out = play(state, "hint")
    cards = re.search(r"Hint: discard (\S+) (\S+) \(", out).groups()
    assert f"\n{cards[0]} is " in out and f"\nThen: {cards[1]} is " in out
    assert load(path) == state
    play(state, " ".join(cards))
    assert len(load(path).hand(0)) == 10


def test_napoleon_says_what_a_bid_and_a_call_mean_and_when_trumps_begin(play):
    def shown(*actions, **options):
        state = state_after(
            Napoleon(**options), *actions, hands={0: "AS 2C 3C 4C 5C 6C 7C 8C 9C TC"}
        )
        return " ".join(play(state).split())

    assert "11♣ promises 11 of the 20 tens to aces, with clubs as trump" in shown()
    auction = ("bid 13C", *["pass"] * 4)
    assert "secret partner. The best that you lack is the jack of clubs" in shown(*auction)
    to_lead = (*auction, "partner JC", "discard 2C", "discard 3C")
    assert "Clubs are trump from the second trick" in shown(*to_lead)
    assert "Lead a card: the highest of the suit led wins this trick." in shown(*to_lead)
    assert "Clubs are trump │" in shown(*to_lead, first_trick="no_twos")
