"""Typed games: what may be typed, what is said of a mistake, and what is written."""

import pickle
import re

import attrs
import pytest

from tests.helpers import ROOT, cli
from tests.records.outside import TRICKSTER, annotated_game, moves, read_json
from tests.records.typed_games import (
    BRIDGE,
    EUCHRE,
    NAPOLEON,
    read_one,
    refused,
    registered,
    written,
)
from tests.testing.speaking import Doubling
from trickengine import CardSet, RecordError, dumps
from trickengine.analysis import review
from trickengine.engine import Award, Claim, Misdeal, NextDealer
from trickengine.games.euchre import Euchre
from trickengine.games.spades import Spades, SpadesFacts
from trickengine.records import Note, Record, reads, scan, write
from trickengine.render import summary, tell, to_html
from trickengine.testing import state_after
from trickengine.testing.generators.random_play import Player

CLEAN = read_one(EUCHRE)
UNSEEN = CardSet("9D QD KD JS")
REVOKE = ("JH 9H", "JH 10D", "AH 10D", "AH 9H")
HEARTS = "Game: Hearts\nPlayers: Al, Bo, Cy, Di\nDealer: Di\n1. 2C 3C 4C 5C\n"


def changed(*pairs, text=EUCHRE):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def wide(text):
    return "".join("\u3000" if each == " " else chr(ord(each) + 0xFEE0) for each in text)


def test_a_hand_needs_only_what_the_table_saw():
    assert (CLEAN.state.rules, CLEAN.players) == (
        Euchre(stick_the_dealer=True, target=11),
        ("Ann", "Ben", "Cy", "Di"),
    )
    assert [trick.winner for trick in CLEAN.state.tricks] == [0, 0, 0, 1, 0]
    assert (CLEAN.state.scores, CLEAN.assumed) == ((4, 5, 4, 5), {1: UNSEEN})
    assert CLEAN.notes == (Note(7, "Ann draws trumps."),)


@pytest.mark.parametrize(
    "pairs",
    [
        ("\n", "\r\n\r\n  ", "Game", "\ufeffGAME", "Dealer: Di", "dealer : DI", "JH 9H", "jh 9h"),
        ("JH 9H JD 10H", "♥J, ❤️9, J♦️, T ♡", "AH 10D 10C QH", "A♥10♦10♣Q♥", "AS 10S", "SA S10"),
        ("Bidding: order", wide("Bidding: order"), "Ann, Ben", "Ann、Ben", "4, 5", wide("4, 5")),
        (
            "1. ",
            "",
            "2. ",
            "2) ",
            "3. ",
            "Trick 3: ",
            "4. ",
            "4 ",
            "5. ",
            "5: ",
            "Tricks:",
            "Tricks",
        ),
        ("Tricks:\n", "", "3, 5", "3-5", "4, 5", "4 5 4 5", "Dealer: Di", "Hand 1\nDealer: 3"),
        ("stick the dealer, target 11", "Stick_The_Dealer=yes,\nRules: target=11, joker off"),
        ("order", "\n# She had a good hand.\nAnn: order.\nDiscard: ?", "2. AH", "2. Ann: AH"),
        ("Dealer: Di", "Dealer: Seat 3\nHand:\nCy: ?? ?", "Tricks:\n1.", "Tricks: 1."),
        ("Cy, Di", "Cy, and Di.", "target 11", "target 11.", "Dealer: Di", "Dealer: Di."),
        ("Cy, Di", "Cy & Di", "Dealer: Di", "Hand 1 - Di dealt", "4, 5", "Ben & Di 5, Ann 4."),
        ("Dealer:", "Dealer", "up:", "up", "Bidding:", "Bidding -", "Score: 4, 5", "Score 4-5"),
        ("Rules", "- Rules", "Players", "• Players", "2. AH", "* AH", "Tricks:", "-----\nTricks:"),
        ("Bidding: order", "Bidding:\nAnn orders it up", "AH 10D 10C", "Ann AH, Ben plays 10D 10C"),
        (
            "up: Q",
            "up: queen of hearts #",
            "AS 10S QS 9S",
            "Ace of Spades 10 of spades, Q of spades nine of spades",
        ),
    ],
)
def test_ordinary_variations_read_as_the_clean_file_does(pairs):
    assert read_one(changed(*pairs)) == CLEAN


def test_a_last_trick_in_words_is_not_the_title_of_the_next_game():
    spelt = "king of clubs, king of spades, queen of clubs, king of hearts"
    text = changed("KC KS QC KH\nScore: 4, 5", spelt)
    first, second = reads(f"{text}Ace of Clubs\n{EUCHRE[EUCHRE.index('Game') :]}")
    assert (first.state, second.title) == (CLEAN.state, "Ace of Clubs")


@pytest.mark.parametrize("name", ["Mum and Dad", "Di.", "Di B.", "Di Jr."])
def test_a_last_name_that_ends_like_a_list_is_written_so_that_it_reads_back(name):
    record = Record(CLEAN.state, players=("Ann", "Ben", "Cy", name))
    assert read_one(written(record)).players == record.players


def test_an_initial_keeps_its_full_stop():
    record = read_one(changed("Cy, Di", "Cy and Di B.", "Dealer: Di", "Dealer: Di B."))
    assert record.players == ("Ann", "Ben", "Cy", "Di B.")


def test_a_game_is_found_within_a_message_but_takes_no_other_format_for_its_own():
    assert read_one(f"Here it is:\n```\n{EUCHRE}```\nThanks!") == CLEAN
    assert read_one(f"Game: Euchre\nPlayers: four\n{TRICKSTER}").title == "Friday"


def test_a_file_may_hold_several_games_each_with_what_stands_above_it(tmp_path):
    bad = changed("order", "ordr")
    text = (
        f"Friday\nat the club\nPlace: Hull\n{EUCHRE}\nTable 2\nDate: 6 March\n{EUCHRE}{bad}{EUCHRE}"
    )
    (tmp_path / "games.txt").write_text(text, "utf-8")
    first, second, third, fourth = scan(tmp_path / "games.txt")
    assert (first.title, first.metadata) == ("Friday at the club", {"place": "Hull"})
    assert (second.title, second.metadata) == ("Table 2", {"date": "6 March"})
    assert (third.game, third.line, fourth) == (3, 44, CLEAN)


@pytest.mark.parametrize("last", ["5. KC KS QC KX", "KC KS QC KX", "Scor: 4, 5", "misdeel"])
def test_a_mistyped_last_line_is_not_taken_for_the_next_title(last):
    assert refused(changed("5. KC KS QC KH\nScore: 4, 5", last) + EUCHRE).line == 14


def test_a_word_with_no_verb_is_a_bid_or_a_call():
    hand = "Game: Euchre\nDealer: 3\nTurned up: 9S\nBidding: pass pass pass pass pass, hearts alone"
    assert moves(read_one(hand).state)[-2:] == ["pass", "call H alone"]
    assert moves(read_one(changed("11C 13H", "♣11 13 ♥", text=NAPOLEON)).state)[:2] == [
        "bid 11C",
        "bid 13H",
    ]
    skat = "Game: Skat\nDealer: 2\nBidding: 18 hold pass pass pickup grand"
    assert [move.split()[0] for move in moves(read_one(skat).state)[-4:]] == [
        *["pickup", "discard", "discard", "declare"]
    ]
    assert moves(read_one("Game: Spades\nDealer: 3\nBidding: 3 nil 4").state)[1] == "bid 0"


def test_spaces_split_actions_where_that_is_clear():
    assert read_one(changed("JK H, 2H, 3H, 4H", "JK H 2H 3H 4H", text=NAPOLEON)) == read_one(
        NAPOLEON
    )


def test_an_action_out_of_turn_needs_its_name():
    with registered(Doubling) as game:
        states = (s for seed in range(9) for s in Player(seed).next_hand(game().new_game(seed)))
        text = written(next(state for state in states if str(state.action) == "kontra"))
        assert (
            "player's name and a colon"
            in refused(re.sub(r"Seat \d: kontra", "kontra", text)).reason
        )


def test_the_names_say_how_many_play_and_a_game_may_have_its_own():
    assert read_one(NAPOLEON).state.rules.players == 4
    assert read_one(BRIDGE).state.history[-1] == (None, Claim(2, 9))


def test_an_offer_that_nobody_took_up_may_be_left_out():
    hand = changed("stick the dealer", "defend alone, partners best", "order", "order alone")
    state = read_one(hand[: hand.index("1. JH")] + "JH 9H TH").state
    assert [move.split()[0] for move in moves(state)] == [
        *["order", "discard", "give", "give", "pass", "pass", "play", "play", "play"]
    ]


def test_the_number_of_the_first_hand_says_how_many_came_before():
    assert read_one(changed("Dealer", "Hand 3\nDealer")).state.hands_scored == 3


def test_a_note_may_run_over_lines_and_hold_what_would_be_syntax():
    record = read_one(
        changed("Ann draws trumps.", "Ann: #1,\n  \\{really\\}", "Di\nT", "Di {Ha}\nT")
    )
    assert record.notes == (Note(1, "Ha"), Note(7, "Ann: #1,\n{really}"))


@pytest.mark.parametrize(
    ("pairs", "line", "code", "words"),
    [
        (("AS 10S", "AH 10S"), 12, "card_not_held", "AH is played twice, in line 11 and line 12"),
        (("AS 10S", "2S 10S"), 12, "card_not_held", "has no 2S"),
        (("AS 10S", "AX 10S"), 12, None, "'AX' is not a card"),
        (("QS 9S", "QS"), 12, "wrong_trick_size", "not 3"),
        (("QC KH", "QC"), 14, "wrong_trick_size", "not 3"),
        (("QS 9S", "QS 9S 9D"), 12, "wrong_trick_size", "not 5"),
        (("3. AS 10S QS 9S\n", ""), 12, "wrong_phase", "trick 3 comes next"),
        (("5. KC KS QC KH\n", ""), 14, "wrong_phase", "trick 5 is missing"),
        (("Score: 4, 5", "9D KD QD JS"), 15, "wrong_phase", "The hand is over"),
        (("Dealer: Di", "Dealer: Dii"), 6, None, "called 'Dii'. Did you mean 'Di'?"),
        (("Ann, Ben", "Di, Ben"), 6, None, "write 'Seat 0' or 'Seat 3'"),
        (("Ann, Ben", "Score, Ben"), 3, None, "Add an initial"),
        ((", Di\n", "\n"), 3, None, "Name all 4 players"),
        (("order", "Bem: order"), 8, None, "Did you mean 'Ben'?"),
        (("order", "Ben: order"), 8, "not_your_turn", "It is Ann's turn, not Ben's"),
        (("order", "Ann:"), 8, None, "what that player did"),
        (("order", "pass : order"), 8, None, "No player is called 'pass'"),
        (("order", "pass hearts"), 8, "wrong_phase", "'hearts' by Ben is out of order"),
        (("order", "order pass"), 8, "wrong_phase", "The bidding is over, but 'pass' follows"),
        (("order", "pass"), 10, "wrong_phase", "Ben must still 'pass' or 'order'"),
        (("order", "ordr"), 8, None, "Did you mean 'order'?"),
        (("order", "call X"), 8, None, "'X' is not a suit"),
        (("order", "order\nAS"), 9, None, "put it after 'Tricks:'"),
        (("order", "order\nDiscard: AS"), 13, "card_not_held", "AS is in line 9"),
        (("Bidding", "Ben: JH\nBidding"), 11, "card_not_held", "JH is in line 8"),
        (("Bidding", "Ann: 9D\nBidding"), 15, "card_not_held", "dealt to Ann are in line 8"),
        (("Bidding", "Ben: QH\nBidding"), 8, "invalid_deal", "dealt twice, in line 7 and line 8"),
        (("Bidding", "Ben: ? ? ? ? ? ?\nBidding"), 8, "invalid_deal", "dealt 5 cards, not 6"),
        (("Bidding", "Undealt: ? ? ? ?\nBidding"), 8, "invalid_deal", "Only 4 cards"),
        (("4, 5", "5, 5"), 15, "wrong_score", "given as 5, 5, but the play comes to 4, 5"),
        (("4, 5", "1, 0"), 15, "wrong_score", "the totals so far"),
        (("4, 5", "4, 5, 6"), 15, None, "Give 4 numbers"),
        (("Score: 3, 5\n\nDealer: Di", "Dealer: Di\nScore: 3, 5"), 5, "wrong_score", "goes above"),
        (("3, 5", "11, 5"), 4, "game_over", "the starting score"),
        (("3, 5", "10, 5", "4, 5\n", "11, 5\nHand"), 16, "game_over", "over at 11, 5"),
        (("4, 5\n", "4, 5\nDealer: Ben"), 16, "not_your_turn", "Ann's turn to deal, not Ben's"),
        (("4, 5\n", "4, 5\nHand 3", "Dealer", "Hand 1\nDealer"), 17, None, "hand 2 comes next"),
        (("4, 5\n", "4, 5\nBidding: pass"), 16, None, "put a line 'Hand' above it"),
        (("Score: 4, 5", "Turned up: 9S"), 15, None, "in line 7 already"),
        (("Score: 4, 5", "Rules: joker"), 15, None, "above the game's first hand"),
        (("Score: 4, 5", "claim"), 15, None, "needs one player's name"),
        (("Score: 4, 5", "misdeal"), 15, "wrong_phase", "Only a hand under way"),
        (("Turned up: Q♥\n", ""), 6, None, "Add 'Turned up:'"),
        (("Turned up", "Turnd up"), 7, None, "Did you mean 'Turned up'?"),
        (("Dealer: Di", "Hand"), 6, None, "Say who dealt"),
        (("Dealer: Di", "Hand: first"), 6, None, "Only its number"),
        (("Dealer: Di\n", ""), 6, None, "Start the hand with 'Dealer:'"),
        (("Dealer: Di", "Date Friday\nDealer: Di"), 6, None, "Put a colon after 'Date'"),
        (("Dealer: Di", "Hand 1 was fun\nDealer: Di"), 6, None, "Only its number may follow"),
        (("Turned up:", "Up card:"), 7, None, "The labels are: Game, "),
        (("KC KS QC KH", "KC KS QC KH (Ann)"), 14, None, "A remark goes in braces"),
        (("1. JH 9H", "1. Ann JH, Cy 9H"), 10, "not_your_turn", "Ben's turn"),
        (("4, 5", "Ann & Cy 4"), 15, None, "Give 4 numbers"),
        (("4, 5", "Ann 4, Ben 5, Ann 4"), 15, None, "Give 4 numbers"),
        (("4, 5", "Ben 4, Ann 5"), 15, "wrong_score", "given as 5, 4"),
        (("Game:", "Gane:"), 1, None, "'Game:' and its name"),
        (("Euchre", "Eucher"), 1, None, "Did you mean 'euchre'?"),
        (("stick the", "stik the"), 2, None, "Did you mean 'stick the dealer'?"),
        (("target 11", "target"), 2, None, "must be followed by its value"),
        (("target 11", "target x"), 2, None, "not 'x'"),
        (("target 11", "target 11, target 5"), 2, None, "given twice"),
        (("Score: 3, 5", "Carried: 7"), 4, None, "not JSON"),
        (("Score: 3, 5", "Date: 1\nDate: 2"), 5, None, "in line 4 already"),
        (("trumps.}", "trumps."), 10, None, "must end with '}'"),
        (("{Ann", "Ann"), 10, None, "ends no note"),
        (("JH 9H JD 10H", "? ? ? ?", "AH 10D", "? ?"), 10, None, "Too many cards played are ?"),
        (("order", "pass " * 501), 8, None, "at most 500 words"),
    ],
)
def test_a_mistake_is_named_with_its_line(pairs, line, code, words):
    error = refused(changed(*pairs))
    assert (error.line, error.code) == (line, code)
    assert words in error.reason


def test_a_revoke_is_blamed_on_its_own_trick_and_seat():
    error = refused(changed(*REVOKE))
    assert (error.line, error.trick, error.seat, error.code) == (10, 1, 1, "must_follow_suit")
    assert error.reason.startswith("Ben revokes") and "9H is in line 11" in error.reason


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (changed("11C 13H", "13H 11C", text=NAPOLEON), "out of order. Your bid must beat 13H"),
        (changed("pass pass pass", "pass pass", text=NAPOLEON), "must now 'pass' or 'bid'"),
        (changed("Partner: AS", "Partner: ?", text=NAPOLEON), "cannot be left as ?"),
        (NAPOLEON + "claim Ben", "The score of this hand rests on cards that are not given"),
        (NAPOLEON + "claim Ben\nScore: 9, 9, 9, 9", "none were found that make it the one below"),
        (HEARTS, "Put the player's name before it"),
        (changed("Bidding", "North: 4H\nBidding", text=BRIDGE), "a card of this hand, or a bid"),
        ("Game: Bid Euchre\nDealer: 3\nBidding: H", "If you mean 'moon H', write that"),
    ],
)
def test_nothing_is_guessed_where_a_line_could_mean_two_things(text, words):
    assert words in refused(text).reason


def test_a_name_or_a_score_settles_what_the_cards_leave_open():
    assert read_one(changed("1. ", "1. Cy: ", text=HEARTS)).state.tricks[0].seats == (2, 3, 0, 1)
    record = read_one(NAPOLEON + "claim Ben\nScore: 1, 1, -1, -1")
    assert record.state.scores == (1, 1, -1, -1) and "the typed one is taken" in record.warnings[0]


@pytest.mark.parametrize(
    ("pairs", "ruling", "scores"),
    [
        ((*REVOKE, "Score: 4, 5", ""), Award([1, 0, 1, 0]), (4, 5)),
        ((*REVOKE, "4, 5", "3, 7"), Award([0, 2, 0, 2]), (3, 7)),
        ((*REVOKE, "Score: 4, 5", "award 0, 4"), Award([0, 4, 0, 4]), (3, 9)),
        ((*REVOKE, "5. KC KS QC KH", "claim Ann", "Score: 4, 5", ""), Award([1, 0, 1, 0]), (4, 5)),
        ((*REVOKE, "Score: 4, 5", "misdeal"), Misdeal(), (3, 5)),
        (("4, 5", "5, 5"), Award([1, 0, 1, 0]), (5, 5)),
        (("5. KC KS QC KH\n", ""), Claim(0), (4, 5)),
        (("3. AS 10S QS 9S\n4. 9C AC AD JC\n5. KC KS QC KH\n", ""), Award([1, 0, 1, 0]), (4, 5)),
        (("4, 5\n", "4, 5\nDealer: Ben\nTurned up: 9S"), NextDealer(1), (4, 5)),
        (("Bidding: order", "Hand\nTurned up: QH\nBidding: order"), Misdeal(), (4, 5)),
    ],
)
def test_what_the_table_got_wrong_becomes_a_ruling_if_lenient(pairs, ruling, scores):
    text = changed(*pairs)
    assert refused(text).code
    record = read_one(text, lenient=True)
    assert [action for seat, action in record.state.history if seat is None].count(ruling) == 1
    assert (record.state.scores[:2], len(record.warnings)) == (scores, 1)


def test_lenient_reading_makes_up_no_score_and_excuses_no_slip():
    assert read_one(NAPOLEON, lenient=True) == read_one(NAPOLEON)
    assert refused(changed("AS 10S", "AH 10S"), lenient=True).code == "card_not_held"
    record = read_one(changed("3, 5", "10, 5", "4, 5", "12, 5"), lenient=True)
    assert record.state.scores[0] == 11 and "The play's score stands" in record.warnings[0]


def test_a_card_that_nobody_wrote_down_is_neither_told_nor_written():
    record = read_one(changed("QC KH", "? KH"))
    for each in (record, reads(dumps(record))[0], pickle.loads(pickle.dumps(record))):
        assert each.assumed[22] <= UNSEEN | "QC"
    text = written(record) + tell(record)
    assert "KC KS ? KH" in text and not [card for card in UNSEEN | "QC" if str(card) in text]
    assert "is a guess" in read_one(changed("QC KH", "QC ?")).warnings[0]


def test_nor_is_any_later_choice_judged_on_it(tmp_path):
    text = changed("JH 9H", "JH ?")
    # Before it, Ann bid and led.
    assert review(read_one(text), effort=2).judged == 2
    (tmp_path / "hand.txt").write_text(text, "utf-8")
    status, _, err = cli("advise", tmp_path / "hand.txt", "--step", 5)
    assert status == 2 and "all the cards that seat 2 saw" in err


def test_nor_is_it_exported_among_the_facts():
    hand = "Game: Euchre\nDealer: 3\nBidding: pass pass pass pass call H\n"
    assert summary(read_one(hand))["hands"][0]["facts"]["up_card"] is None
    assert summary(CLEAN)["hands"][0]["facts"]["up_card"] == "QH"


def test_a_discard_that_was_written_down_is_a_fact_wherever_the_card_came_from():
    record = reads(dumps(read_one(NAPOLEON)))[0]
    assert "KD" in record.assumed[1]
    assert "Discard: KD ? ? ? ?" in written(record) and "discards KD" in tell(record)
    assert record.state.facts.discarded == CardSet("KD")


def test_the_writer_gives_what_is_known_of_each_hand():
    assert written(CLEAN).splitlines()[5:15] == [
        *["Hand 1", "Dealer: Di", "Ann: AS AH KH JH 9C", "Ben: TS 9H AC KC TD"],
        *["Cy: KS QS TC AD JD", "Di: 9S TH QC JC ?", "Turned up: QH", "Bidding: order"],
        *["Discard: ?", "Tricks:"],
    ]


def test_it_keeps_a_start_under_way():
    carried = SpadesFacts(bags=(3, 0))
    state = Spades().new_game(1, 2, (53, -20, 53, -20), 4, carried=carried).deal()
    back = read_one(written(state)).state
    assert (back.scores, back.hands_scored, back.carried) == (state.scores, 4, carried)


def test_it_warns_of_what_it_cannot_hold(tmp_path):
    losses = " ".join(write(read_json(annotated_game()), tmp_path / "a.txt"))
    assert "alternative lines" in losses and "'teamNames'" in losses
    unnamed = Record(state_after(Euchre(), "order", "discard *"), ["Hand", "B", "C", "D"])
    losses = " ".join(write([unnamed, Euchre().new_game(1, 0)], tmp_path / "b.txt"))
    for words in ("no seed", "cannot be read back", "also a label", "who deals"):
        assert words in losses


def test_it_refuses_a_game_that_would_be_read_as_another():
    @attrs.frozen(kw_only=True)
    class Ours(Euchre):
        pass

    with pytest.raises(RecordError, match="register_game"):
        written(Ours().new_game(1))


@pytest.mark.parametrize("page", ["README.md", "docs/recording.md"])
def test_the_games_in_the_manual_are_sound(page):
    text = (ROOT / page).read_text("utf-8").partition("```text\n")[2].partition("```")[0]
    assert read_one(text).notes == CLEAN.notes


def test_a_game_is_limited_in_size_and_a_file_is_not():
    comments = f"# {'x' * 1000}\n" * 600
    assert reads(2 * (EUCHRE + comments)) == (CLEAN, CLEAN)
    assert "limit of 1 MiB" in refused(EUCHRE + 2 * comments).reason


def test_the_commands_take_typed_games_and_a_folder_only_those(tmp_path):
    (tmp_path / "friday.txt").write_text(EUCHRE, "utf-8")
    (tmp_path / "README.txt").write_text("Game: any that we like.\n")
    status, out, err = cli("replay", tmp_path)
    assert (status, err) == (0, "") and "Score: 4 to 5" in out
    assert "Ann draws trumps." in to_html(tmp_path / "friday.txt")
    assert cli("convert", tmp_path / "friday.txt", tmp_path / "copy.txt") == (0, "", "")
    assert reads((tmp_path / "copy.txt").read_bytes()) == (CLEAN,)
    assert cli("advise", tmp_path / "friday.txt", "--step", 20, "--effort", 2)[0] == 0
    (tmp_path / "wide.txt").write_text(EUCHRE, "utf-16")
    assert "--encoding" in cli("replay", tmp_path)[2]


def test_the_state_of_a_refusal_tells_no_card_that_was_only_filled_in():
    text = (ROOT / "docs" / "examples" / "friday.txt").read_text("utf-8")
    state = refused(text.replace("JH 9H JD", "JH 10D JD").replace("AH 10D", "AH 9H")).state
    assert Record(state).assumed[1] == state.rules.pack - "JH QH"
