import attrs
import pytest

from tests.games.bridge_hands import board, calls
from tests.games.hands import played_out, plays, then
from tests.helpers import texts
from tests.records.bridge_boards import PBN
from trickengine import RecordError, bots
from trickengine.engine import Award, Claim, Misdeal, NextDealer
from trickengine.games.bridge import Bridge
from trickengine.games.hearts import Hearts
from trickengine.records import Note, Record, read, reads, scan, write

DEAL_ONLY = PBN[: PBN.index("[Auction")]


def changed(old, new, text=PBN, **options):
    assert old in text
    (record,) = reads(text.replace(old, new), **options)
    return record


def refused(old, new):
    with pytest.raises(RecordError) as error:
        changed(old, new)
    return error.value


def actions(record):
    return [action for _, action in record.state.history]


def scanned(text, tmp_path):
    (tmp_path / "boards").write_text(text, "utf-8")
    return list(scan(tmp_path / "boards"))


def rewritten(games, tmp_path):
    losses = write(games, tmp_path / "boards.pbn")
    return read(tmp_path / "boards.pbn"), losses


class TestReading:
    def test_a_board_is_a_game_of_one_hand(self):
        (record,) = reads(PBN, Bridge)
        assert record.state.rules == Bridge(hands=1, vulnerable="ns")
        assert actions(record)[0] == board().history[0][1]
        assert texts(actions(record)[1:-1]) == calls("P P P 1S P 4S P P X P P P") + plays(
            "AD 6D 9D 2D KD 7D TD 3D QD 8D JD 4D 5D 5S"
        )
        assert (actions(record)[-1], record.state.scores) == (Claim(0, 10), (790, 0, 790, 0))
        assert (record.players, record.title) == (("Nan", "Eve", "Sam", "Wim"), "Zoë's club night")
        assert (record.notes, record.warnings) == ((Note(5, "Four will do"),), ())
        table = ["Declarer;Denomination\\2R;Result\\2R", "N  S 10"]
        assert record.metadata == {"Board": "2", "OptimumResultTable": table}

    def test_the_columns_of_the_play_are_seats_whoever_leads(self):
        record = changed("D5 S5 - -", "D5 S5 C9 C2\nS9 S6 S3 SA")
        assert texts(actions(record)[-5:-1]) == plays("6S 3S AS 9S")

    @pytest.mark.parametrize(
        ("old", "new"),
        [
            ("\n", "\r\n"),
            ("\n", "\n\n"),
            ("]\n[", "] ["),
            ("Pass", "pass"),
            ("AP", "Pass Pass Pass"),
            ("AP", "Pass AP"),
            ('"NS"', '"N-S "'),
            ("4SX", "4♠x"),
            ("NS 790", "EW -790"),
            ("- -", "-- --"),
            ("DT", "d10"),
            ("43.98765.JT9.JT9", "-"),
            ('[Dealer "E"]\n', ""),
            ('[Auction "E"]\n', '[Auction "W"]\n- - '),
            ("% PBN 2.1", '[GameCode "?"]\n[GameOptionsJson ""]'),
        ],
    )
    def test_an_untidy_board_reads_as_a_clean_one(self, old, new):
        record = changed(old, new)
        assert (record, record.warnings) == (reads(PBN)[0], ())

    def test_latin_1_is_read_when_it_is_named(self):
        assert reads(PBN.encode("latin-1"), encoding="latin-1") == reads(PBN)

    def test_the_result_of_a_board_in_progress_is_no_claim(self, tmp_path):
        going = PBN.replace('[Result "10"]\n[Score "NS 790"]', '[Result "0"]')
        record = changed("D5 S5 - -\n*", "D5 S5 + -", going)
        assert (record.state.phase, record.state.scores) == ("playing", (0, 0, 0, 0))
        assert (texts(record.state.trick.cards), record.warnings) == (["5D", "5S"], ())
        write(record, tmp_path / "again.pbn")
        assert read(tmp_path / "again.pbn") == (record,)

    def test_comments_and_remarks_are_notes_on_their_call_or_card(self):
        text = PBN.replace("[Board", '{A [Tag "x"],\n\nand {this} too}\n[Board')
        record = changed("4S Pass", "4S! $13 ; Bold {\nPass", text.replace("S5", "S5 {Ruffed}"))
        assert [(note.step, note.text) for note in record.notes] == [
            *[(0, 'A [Tag "x"],\n\nand {this'), (0, "too"), (5, "Four will do")],
            *[(7, "!"), (7, "$13"), (7, "Bold {"), (27, "Ruffed")],
        ]

    def test_a_second_table_takes_the_deal_of_the_first_and_any_value_marked_so(self):
        first, second = reads(PBN + '\n[Event "#"]\n[Auction "E"]\nAP\n')
        assert (second.title, second.state.rules) == (first.title, first.state.rules)
        assert texts(actions(second)) == [str(actions(first)[0]), *calls("P P P P")]

    def test_a_value_after_two_hashes_holds_for_the_later_boards(self):
        boards = reads(PBN + '[Site "##Oslo"]\n' + f"\n{PBN}" * 2)
        assert [each.metadata["Site"] for each in boards] == ["Oslo"] * 3

    def test_boards_that_were_joined_with_no_blank_line_are_told_apart(self):
        assert reads(PBN + PBN) == reads(PBN) * 2

    def test_play_that_stops_with_no_result_is_an_unfinished_game(self):
        assert changed('[Result "10"]', '[Result "?"]').state.hand_sizes == (10, 9, 9, 10)

    def test_a_result_with_no_play_is_a_claim_before_the_lead(self):
        (record,) = reads(PBN[: PBN.index("[Play")])
        assert (actions(record)[13:], record.state.scores[0]) == ([Claim(0, 10)], 790)

    def test_a_deal_with_no_calls_keeps_its_outcome_in_the_metadata(self):
        (record,) = reads(DEAL_ONLY)
        assert (record.state.step, record.state.turn, record.warnings) == (1, 1, ())
        stated = {"Declarer": "N", "Contract": "4SX", "Result": "10", "Score": "NS 790"}
        assert record.metadata == {"Board": "2", **stated}

    @pytest.mark.parametrize(
        ("old", "new", "warning"),
        [
            ("4SX", "3N", "The contract is given as 3NT, but the replay has 4SX."),
            ('Declarer "N"', 'Declarer "S"', "The declarer is given as S, but the replay has N."),
            ("790", "620", "The score is given as NS 620, but the replay has NS 790."),
            ('"10"', '"11"', "The declarer cannot end with 11 tricks, having 0 with 10 to play."),
            ("DK D7", "DK -", "The play is left out from its first missing card on."),
            ('[Vulnerable "NS"]\n', "", "The vulnerability is not given, and taken as 'ns'."),
        ],
    )
    def test_what_differs_from_the_replay_is_a_warning(self, old, new, warning):
        (found,) = changed(old, new).warnings
        assert found.startswith(warning)


class TestRefusals:
    @pytest.mark.parametrize(
        ("old", "new", "code", "line", "words"),
        [
            ("DK D7", "DK S7", "must_follow_suit", 22, "trick 2, seat 2"),
            ("D9", "D4", "card_not_held", 21, "trick 1, seat 3"),
            ("Pass 4S", "Pass 1H", "bid_too_low", 17, "must beat 1S"),
            ("X AP", "X", "wrong_phase", 21, "no time for 'play'"),
            ('Auction "E"', 'Auction "S"', "not_your_turn", 16, "South calls first"),
            ("W:43.", "W:4A.", "invalid_deal", 10, "AS is dealt twice"),
            ("W:43.", "W:44.", "invalid_deal", 10, "4S is dealt twice"),
            ("W:43.", "W:4Z.", None, 10, "'Z' for a rank"),
            (" 8765.43.876.AKQ8", "", None, 10, "four hands"),
            ("DA", "AD", None, 21, "suit first"),
            ("4S P", "8S P", None, 17, "'8S' is not a call"),
            ("4S P", "^I 4S P", None, 17, "'^I' marks an insufficient bid"),
            ("S5", "^R S5", None, 24, "'^R' marks a revoke"),
            ('"10"', '"14"', None, 13, "from 0 to 13"),
            ('"NS"', '"Us"', None, 9, "None, NS, EW or All"),
            ('[West "Wim"]', "[West Wim]", None, 4, "is not a tag"),
            ('[West "Wim"]', "Wim", None, 4, "neither a tag nor a row"),
            ('[West "Wim"]', '[North "Wim"]', None, 5, "given twice"),
            ("*", "{", None, 25, "never closed"),
        ],
    )
    def test_a_bad_board_is_refused_with_its_cause_and_place(self, old, new, code, line, words):
        error = refused(old, new)
        assert (error.code, error.line) == (code, line)
        assert words in str(error)

    def test_one_bad_board_loses_no_other(self, tmp_path):
        found = scanned("\n".join([PBN, PBN.replace('[Deal "', "[Deal "), PBN]), tmp_path)
        assert found[::2] == [*reads(PBN)] * 2
        assert found[1].game == 2

    def test_the_limit_is_on_each_board(self, tmp_path):
        long = PBN.replace("*", "{" + "and so on\n" * 20_000 + "}")
        assert [type(each) for each in scanned(f"{long}\n{long}", tmp_path)] == [Record] * 2
        assert "limit of 256 KiB" in str(refused("*", "{" + "and so on\n" * 30_000))

    def test_a_note_cannot_be_multiplied_past_the_limit(self):
        with pytest.raises(RecordError, match="notes of this board come to over"):
            changed("=1=", "=1= " * 300, PBN.replace("Four will do", "x" * 1000))


class TestLenience:
    def test_a_revoke_is_awarded_what_its_recorded_tricks_score(self):
        record = changed("DK D7", "DK S7", lenient=True)
        assert texts(actions(record)[-2:]) == ["play KD", str(Award([790, 0, 790, 0]))]
        assert record.warnings == (record.notes[-1].text,)
        assert "South revoked in trick 2" in record.warnings[0]

    def test_with_no_result_the_tricks_are_counted_as_the_cards_fell(self):
        # East leads clubs throughout. South throws its only one away on trick 2, not on trick 1.
        deal = "N:..AKQJT98765432. 2...AKQJT9876543 .AKQJT9876543..2 AKQJT9876543.2.."
        east = [f"C{rank}" for rank in "AKQJT9876543"] + ["S2"]
        south = ["HA", "C2", *[f"H{rank}" for rank in "KQJT9876543"]]
        west = ["H2", *[f"S{rank}" for rank in "3456789TJQKA"]]
        rows = zip(east, south, west, [f"D{rank}" for rank in "23456789TJQKA"], strict=True)
        text = f'[Deal "{deal}"]\n[Vulnerable "-"]\n[Auction "N"]\n1N AP\n[Play "E"]\n'
        (record,) = reads(text + "\n".join(map(" ".join, rows)), lenient=True)
        assert actions(record)[-1] == Award([0, 350, 0, 350])

    def test_a_revoke_with_no_result_is_a_misdeal(self):
        record = changed("DK D7", "DK S7", PBN.replace('"10"', '""'), lenient=True)
        assert actions(record)[-1] == Misdeal()

    def test_a_dealer_out_of_turn_is_ruled_to_deal(self):
        record = changed('Dealer "E"', 'Dealer "N"', lenient=True)
        assert (actions(record)[0], record.state.scores[0]) == (NextDealer(1), 790)


class TestWriting:
    @pytest.mark.parametrize("text", [PBN, DEAL_ONLY, PBN[: PBN.index("X AP")]], ids=range(3))
    def test_a_board_comes_back_whole(self, text, tmp_path):
        assert rewritten(reads(text), tmp_path) == (reads(text), ())

    @pytest.mark.parametrize("text", ['a "b" \\', "#", "]; {x", "% \\2R"])
    def test_any_text_stays_text(self, text, tmp_path):
        record = attrs.evolve(reads(PBN)[0], title=text, players=[text] * 4)
        for step in (0, 2, 14, 28):
            record = record.with_note(step, text)
        assert rewritten(record, tmp_path) == ((record,), ())

    def test_each_hand_of_a_game_is_a_board(self, tmp_path):
        game = bots.play_out(Bridge(hands=3).new_game(seed=1), bots.basic())
        boards, losses = rewritten(game, tmp_path)
        assert [each.state.results[0].points for each in boards] == [r.points for r in game.results]
        assert [each.state.rules.vulnerable for each in boards] == ["none", "ns", "ew"]
        assert losses == ("Each hand is written as a board of its own, with no running score.",)

    def test_a_claim_by_a_defender_becomes_the_result(self, tmp_path):
        state = then(board("3NT P P P", hands=1), "play AD", Claim(1, 5))
        assert actions(rewritten(state, tmp_path)[0][0])[-1] == Claim(0, 8)

    def test_it_says_what_it_cannot_hold(self, tmp_path):
        state = board("1C P P P", hands=1).apply(Award([0, 50, 0, 50]))
        record = Record(state, metadata={"odd": {"a": 1}}).with_line(1, ["pass"])
        assert sorted(rewritten(record, tmp_path)[1]) == [
            "PBN has no ruling 'award'.",
            "PBN holds no alternative lines.",
            "The metadata 'odd' does not fit in a tag of PBN.",
        ]

    def test_it_holds_only_boards_of_bridge(self, tmp_path):
        with pytest.raises(RecordError, match="only games of Bridge, not hearts"):
            rewritten(Hearts().new_game().deal(), tmp_path)
        with pytest.raises(RecordError, match="before its first deal"):
            rewritten(Bridge().new_game(), tmp_path)

    def test_endplay_reads_it(self, tmp_path):
        pbn = pytest.importorskip("endplay.parsers.pbn")
        unfinished, whole = board("1C P", hands=1), played_out(board("1C P P P", hands=1))
        rewritten([*reads(PBN), unfinished, whole], tmp_path)
        boards = pbn.loads((tmp_path / "boards.pbn").read_text("utf-8"))
        assert [(len(b.auction), len(b.play)) for b in boards] == [(12, 14), (2, 0), (4, 52)]
        assert boards[0].contract.score(boards[0].vul) == 790


def test_a_starting_score_is_not_dropped_without_a_word(tmp_path):
    state = Bridge(hands=1).new_game(1, scores=(620, 0, 620, 0)).deal()
    assert write(state, tmp_path / "out.pbn") == (
        "PBN cannot hold the score that the game started from.",
    )
