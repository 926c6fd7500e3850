"""The lines of the International Skat Server."""

import bz2
import gzip
import re

import pytest

from tests.helpers import RECORDS, cli, needs_records, texts
from tests.records.skat_lines import (
    AUCTION,
    CLUBS,
    DEAL,
    SAMPLES,
    TRICKS,
    line,
    line_of,
    random_game,
)
from trickengine import RecordError
from trickengine.engine import Award, Claim, Misdeal, Ruling
from trickengine.games.skat import Skat
from trickengine.records import dumps, read, reads, scan

SERVER_GAMES = RECORDS / "skat" / "server-games.sgf"
# Middlehand keeps its club back in the first trick, and plays it in the fourth.
REVOKE = TRICKS.replace("1 C8", "1 D8", 1).replace("0 CT 1 D8", "0 CT 1 C8")


def one(text, **options):
    (record,) = reads(text, Skat, **options)
    return record


def rulings(record):
    return [action for _, action in record.state.history if isinstance(action, Ruling)]


def refused(text, **options):
    with pytest.raises(RecordError) as error:
        reads(text, **options)
    return error.value


def scanned(tmp_path, data):
    path = tmp_path / "games"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return list(scan(path))


@needs_records
class TestRealGames:
    def test_each_comes_to_the_servers_score(self):
        records, lines = read(SERVER_GAMES), SERVER_GAMES.read_text(encoding="utf-8").splitlines()
        assert len(records) == 11
        for record, text in zip(records, lines, strict=True):
            expected = [0, 0, 0]
            if found := re.search(r"R\[d:(\d) \w+ v:(-?\d+)", text):
                expected[int(found[1])] = int(found[2])
            assert (list(record.state.scores), record.warnings) == (expected, ())
            assert reads(dumps(record)) == (record,)

    def test_only_a_game_that_somebody_left_is_awarded(self):
        kinds = [[type(each) for each in rulings(record)] for record in read(SERVER_GAMES)]
        assert kinds == [[], [], [Claim], [], [], [], [Claim], [Claim], [Award], [Award], []]

    def test_the_matadors_and_card_points_are_the_servers_too(self):
        scored = [each for each in read(SERVER_GAMES) if each.state.facts.matadors]
        assert len(scored) == 7
        for record in scored:
            facts = record.state.facts
            assert re.search(f" m:{facts.matadors} .* p:{facts.card_points} ", record.metadata["R"])


class TestMoves:
    def test_a_line_is_one_hand_dealt_by_seat_2(self):
        record = one(line())
        state = record.state
        assert (state.rules, state.results[0].dealer, state.is_over) == (Skat(hands=1), 2, True)
        assert (state.scores, state.facts.card_points, record.warnings) == ((48, 0, 0), 105, ())
        assert texts(action for _, action in state.history[1:10]) == [
            *["bid 18", "hold", "pass", "pass", "pickup"],
            *["discard TD", "discard 7H", "declare C", "play JC"],
        ]

    def test_the_names_and_the_other_properties_are_kept(self):
        record = one(line().replace("Our table", r"Table [1\]"))
        assert (record.players, record.title) == (("Ann", "Zoë", "Cy"), "Game 7")
        assert record.metadata == {
            "PC": "Table [1]",
            "ID": "7",
            "DT": "2020-02-02/20:20:20/UTC",
            "R0": "1.5",
            "R": "d:0 win v:48",
        }

    def test_the_discards_may_be_a_move_of_their_own(self):
        assert one(line().replace("C.DT.H7", "C 0 DT.H7")) == one(line())

    @pytest.mark.parametrize(
        ("move", "declared"),
        [
            ("HH", "H"),
            ("SH", "S"),
            ("G", "grand"),
            ("SS", "S schneider"),
            ("CHS", "C schneider"),
            ("CZSH", "C schwarz"),
            ("DZ", "D schwarz"),
            ("GO", "grand ouvert"),
            ("GOHSZ.CJ.SJ.CA.CT.CK.C9.SA.ST.H7.D7", "grand ouvert"),
            ("NH", "null"),
            ("NOH", "null ouvert"),
            ("s w DT.S7 0 NO.CJ.SJ.CA.CT.CK.C9.SA.ST.H7.D7.DT.S7", "null ouvert"),
        ],
    )
    def test_the_marks_of_a_declaration_come_in_any_order(self, move, declared):
        facts = one(line(f"{AUCTION} 0 {move}", "")).state.facts
        assert (str(facts.contract), facts.picked_up) == (f"declare {declared}", move[0] == "s")

    def test_three_passes_throw_the_hand_in_and_end_the_game(self):
        record = one(line("1 p 2 p 0 p", "passed"))
        assert (record.state.results[0].thrown_in, record.warnings) == (True, ())
        assert (record.state.is_over, record.state.scores) == (True, (0, 0, 0))

    @pytest.mark.parametrize("shows", ["SC", "SC.", "SC.SJ.CA.CT.CK.C9.SA.ST.S7.D7"])
    def test_showing_the_cards_and_one_resignation_do_not_stop_the_play(self, shows):
        record = one(line().replace("1 C8", f"0 {shows} 2 RE 1 C8"))
        assert record.state == one(line()).state
        assert [(note.step, note.text) for note in record.notes] == [
            (10, "Ann lays the cards face up."),
            (10, "Cy resigns."),
        ]

    def test_an_unrecorded_card_is_the_one_that_its_seat_never_plays(self):
        assert one(line().replace("1 HJ", "1 ??")) == one(line())

    def test_another_score_than_ours_is_a_warning(self):
        record = one(line(result="d:0 win v:36"))
        assert (record.state.scores, rulings(record)) == ((48, 0, 0), [])
        assert record.warnings == (
            "The server's result is 36 for Ann, but by the rules the game comes to 48 for Ann.",
        )

    def test_our_own_random_games_come_back_the_same(self):
        states = [random_game(seed) for seed in range(100)]
        records = reads("\n".join(line_of(state, 1) for state in states))
        assert [r.state.results for r in records] == [state.results for state in states]
        assert not any(record.warnings for record in records)


class TestEarlyEnds:
    @pytest.mark.parametrize(
        ("moves", "score", "ruling"),
        [
            (f"{CLUBS} 2 RE 1 RE", 60, Claim(0)),
            (f"{CLUBS} 0 D7 1 DA 1 RE 2 RE", 60, Claim(0)),
            (f"{CLUBS} 0 D7 1 DA 1 RE 2 DK 2 RE", 48, Claim(0)),
            (f"{AUCTION} 0 NH 0 D7 2 RE 1 RE", 35, Claim(0, 0)),
            (f"{CLUBS} 1 RE", 60, Claim(0)),
            (f"{CLUBS} 1 RE", 36, Award([36, 0, 0])),
            (f"{CLUBS} 0 CJ 0 RE", -72, Award([-72, 0, 0])),
            (f"{CLUBS} 0 CJ w TI.1", 60, Award([60, 0, 0])),
            (f"{CLUBS} 2 RE w LE.1", 60, Award([60, 0, 0])),
            (f"{CLUBS} 0 ?? 1 ??", 60, Award([60, 0, 0])),
        ],
    )
    def test_resigning_defenders_make_a_claim_and_any_other_end_an_award(
        self, moves, score, ruling
    ):
        record = one(line(moves, f"d:0 v:{score}"))
        assert (rulings(record), record.state.scores) == ([ruling], (score, 0, 0))
        assert (record.state.is_over, record.warnings) == (True, ())

    def test_a_game_broken_off_in_the_auction_scores_nothing(self):
        record = one(line("1 18 w LE.2", "d:-1 penalty v:0"))
        assert (rulings(record), record.notes[0].text) == ([Award([0, 0, 0])], "Cy leaves.")

    def test_moves_that_just_stop_are_awarded_with_a_warning(self):
        record = one(line(CLUBS, "d:0 v:36"))
        assert record.state.scores == (36, 0, 0) and "no recorded reason" in record.warnings[0]

    def test_with_no_result_the_hand_stays_under_way(self):
        record = one(line(CLUBS, ""))
        assert (record.state.turn, record.warnings) == (
            0,
            ("The game is unfinished, and has no result.",),
        )


class TestLenient:
    def test_a_revoke_is_refused_at_its_trick(self):
        error = refused("\n" + line(f"{CLUBS} {REVOKE}"))
        assert (error.code, error.line, error.trick, error.seat) == ("must_follow_suit", 2, 1, 1)
        assert error.state.turn == 1

    def test_it_is_kept_up_to_there_and_awarded_what_its_tricks_score(self):
        record = one(line(f"{CLUBS} {REVOKE}", ""), lenient=True)
        assert texts(action for _, action in record.state.history[-2:]) == [
            "play JC",
            "award 48 0 0",
        ]
        assert record.warnings == (record.notes[0].text,)
        assert record.warnings[0].startswith("Zoë revoked in trick 1.")

    def test_the_servers_score_stands_in_for_play_that_goes_wrong_after_a_revoke(self):
        record = one(line(f"{CLUBS} 0 CJ 1 D8 2 C7 1 HA", "d:0 v:36"), lenient=True)
        assert rulings(record) == [Award([36, 0, 0])]
        assert record.warnings[0].endswith("is awarded the server's result.")

    @pytest.mark.parametrize(
        ("moves", "ruling"),
        [
            (AUCTION, Misdeal()),
            (f"{CLUBS} 0 CJ", Misdeal()),
            (f"{CLUBS} 0 CJ 1 D8", Misdeal()),
            (
                f"{CLUBS} {TRICKS.replace('0 S7 1 HA 2 DQ 0 D7 1 DA 2 DK', '0 D7 1 DA 2 DK')}",
                Claim(0),
            ),
        ],
    )
    def test_an_unfinished_hand_is_claimed_only_if_its_score_is_certain(self, moves, ruling):
        record = one(line(moves, ""), lenient=True)
        assert (rulings(record), len(record.warnings)) == ([ruling], 1)

    def test_moves_after_the_end_are_refused_or_dropped(self):
        text = line(f"{AUCTION} 0 NH 0 CA 1 C8 2 C7 0 CT", "d:0 v:-70")
        assert refused(text).code == "game_over"
        record = one(text, lenient=True)
        assert record.state.scores == (-70, 0, 0) and "are ignored" in record.warnings[0]


class TestRefusals:
    @pytest.mark.parametrize(
        ("old", "new", "code"),
        [
            ("1 18", "1 19", "no_such_value"),
            ("1 18", "2 18", "not_your_turn"),
            ("0 CJ", "0 HA", "card_not_held"),
            ("C.DT.H7", "C.DT.HA", "card_not_held"),
            ("C.DT.H7", "CH.DT.H7", "not_a_hand_game"),
            ("C.DT.H7", "CS.DT.H7", "not_a_hand_game"),
            ("w CJ.SJ", "w CJ.CJ", "invalid_deal"),
            ("w CJ.SJ", "w CJ", "invalid_deal"),
        ],
    )
    @pytest.mark.parametrize("lenient", [False, True])
    def test_a_broken_rule_has_its_code(self, old, new, code, lenient):
        assert refused(line().replace(old, new), lenient=lenient).code == code

    @pytest.mark.parametrize(
        ("old", "new", "words"),
        [
            ("GM[Skat]", "GM[1]", "another game than Skat: its GM is '1'"),
            ("GM[Skat]", "", "lacks GM"),
            ("ID[7]", "ID[7]ID[8]", "'ID' twice"),
            ("ID[7]", "ID 7", "A property such as"),
            ("v:48] ;)", "v:4", "cut off"),
            ("MV[", "XX[", "no moves"),
            (DEAL, "", "must be the server's deal"),
            ("w CJ.SJ", "w JC.SJ", "'JC' is not a card of Skat, which is written suit first"),
            ("1 18", "3 18", "not with '3'"),
            ("2 DK ]", "2 ]", "The moves end with '2'"),
            ("0 CJ", "0 XJ", "'XJ' is no bid"),
            ("1 C8", "0 SC.SJ.HA 1 C8", "include AH, of another hand"),
            ("1 18", "w 18", "not a move that the server makes here"),
            ("w S7.DT", "w S7.DA", "but the skat was"),
            ("w S7.DT", "w S7.S7.S7", "but the skat was"),
            ("C.DT.H7", "NO.DT.H7.CJ.CJ.CJ", "not that seat's hand"),
            ("C.DT.H7", "C.DT.H7.CJ", "lists only its two discards"),
            ("C.DT.H7", "NO.DT.H7.CJ", "not that seat's hand"),
            ("v:48", "v:many", "A result is 'passed' or like"),
            ("CO[]", f"CO[{'x' * 20_000}]", "larger than the limit of 16 KiB"),
        ],
        ids=lambda value: value[:20],
    )
    def test_what_cannot_be_read_is_named(self, old, new, words):
        error = refused(line().replace(old, new))
        assert (error.code, error.line) == (None, 1) and words in error.reason


class TestFiles:
    TEXT = "\n".join(SAMPLES) + "\n"

    @pytest.mark.parametrize(
        "saved",
        [
            lambda text: text.replace("\n", "\r\n\r\n"),
            lambda text: text.replace("\n", ""),
            lambda text: text.replace(" 0 ", "\n  0 ").replace("]P", "]\nP"),
            lambda text: text.replace(" ", " \t"),
            lambda text: text.replace(" ;)", ")"),
            lambda text: text.encode("utf-8-sig"),
            lambda text: gzip.compress(text.encode()),
            lambda text: bz2.compress(text.encode()),
        ],
    )
    def test_an_untidy_file_reads_as_a_clean_one(self, saved, tmp_path):
        def essence(records):
            return [(record.state, record.players, record.warnings) for record in records]

        assert essence(scanned(tmp_path, saved(self.TEXT))) == essence(reads(self.TEXT))

    def test_prose_is_ignored_with_a_warning(self):
        first, second = reads(f"Friday's games\n\n{line()}\n{line()} Well played!")
        assert (first.warnings, second.warnings) == (("The text before this game is ignored.",), ())

    @pytest.mark.parametrize(
        "bad", [line()[:150], line()[150:], line("1 19"), line("1 p " * 10_000)], ids=range(4)
    )
    def test_one_bad_game_loses_no_other(self, bad, tmp_path):
        first, error, last = scanned(tmp_path, "\n".join([line(), bad, line(number=9)]))
        assert (first.title, error.game, error.line, last.title) == ("Game 7", 2, 2, "Game 9")

    def test_a_game_without_end_is_given_up(self, tmp_path):
        (error,) = scanned(
            tmp_path, gzip.compress(b"(;GM[Skat]MV[" + b"0 RE 1 RE 2 RE\n" * 200_000)
        )
        assert "larger than the limit" in error.reason

    def test_the_command_line_tells_a_game_and_names_a_revoke(self, tmp_path):
        path = tmp_path / "games.sgf"
        path.write_text(line(), encoding="utf-8")
        status, out, _ = cli("replay", path)
        assert status == 0 and "Ann took 105 card points." in out
        assert "With 2, game 3, schneider 4, × 12 = 48." in out
        path.write_text(line(f"{CLUBS} {REVOKE}"), encoding="utf-8")
        status, _, err = cli("replay", path)
        assert status == 1 and "trick 1, seat 1" in err
