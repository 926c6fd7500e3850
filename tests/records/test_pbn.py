import re

import attrs
import pytest

from tests.games.bridge_hands import board, calls
from tests.games.hands import played_out, plays, then
from tests.helpers import texts
from tests.records.bridge_boards import PBN
from trickengine import CardSet, RecordError, Suit, bots
from trickengine.analysis.reviews.decisions import decisions
from trickengine.engine import Award, Claim, Misdeal, NextDealer, Play
from trickengine.games.bridge import Bridge
from trickengine.games.hearts import Hearts
from trickengine.records import Note, Record, read, reads, scan, write
from trickengine.render import summary, tell

DEAL_ONLY = PBN[: PBN.index("[Declarer")]
AUCTION = PBN[PBN.index("[Auction") : PBN.index("[Play")]
NO_AUCTION = PBN.replace(AUCTION, "")
NO_PLAY = PBN[: PBN.index("[Play")]
# North opens and South raises, with no pass before them.
SHORT = PBN.replace("Pass Pass Pass 1S =1=\nPass", "1S =1= Pass")
HIDDEN = PBN.replace("43.98765.JT9.JT9", "-").replace("JT9.QJT.AKQ5.765", "-")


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
            (" 8765.43.876.AKQ8", ""),
            ("AKQ2.AK2.432.432", "♠AKQ2♥AK2♦432♣432"),
            (" AKQ2.AK2", "\nAKQ2.AK2"),
            ('[West "Wim"]', '[West "Wim]'),
            ('[West "Wim"]', '[West "Wim"'),
            ('[West "Wim"]', '[West "?"]\n[Event "Again"]\n[West "Wim"]'),
            ("[Dealer", "\n[Dealer"),
            ("[Auction", '\n[Event "Again"]\n[Auction'),
            ('"10"', '"="'),
            ('[Declarer "N"]\n', ""),
            ('Declarer "N"', 'Declarer "-"'),
            ("X AP", "X Pass Pass Pass Pass"),
            ("% PBN 2.1", '[Board ""]\n[Deal ""]\n'),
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

    def test_a_deal_with_no_calls_or_contract_is_at_its_first_call(self):
        for outcome in ("", '[Contract "Pass"]', '[Contract "4S"]'):
            (record,) = reads(DEAL_ONLY + outcome)
            assert (record.state.step, record.state.turn, record.warnings) == (1, 1, ())
        assert record.metadata == {"Board": "2", "Contract": "4S"}

    def test_play_with_no_star_and_a_result_of_the_tricks_so_far_goes_on(self):
        going = PBN.replace('[Result "10"]\n[Score "NS 790"]', '[Result "0"]')
        assert not changed("*\n", "", going).state.is_over
        assert reads(going)[0].state.scores == (0, 2900, 0, 2900)

    def test_play_with_no_auction_and_no_contract_is_left_out(self):
        record = changed('[Contract "4SX"]', "", NO_AUCTION)
        assert record.state.step == 1 and "play is left out" in record.warnings[0]

    def test_a_tag_may_follow_prose_on_its_line(self):
        assert changed("% PBN 2.1\n", "As promised: ") == reads(PBN)[0]

    def test_a_swapped_declarer_scores_for_the_same_side(self):
        assert changed('"N"', '"^S"', NO_PLAY).state.scores == (790, 0, 790, 0)

    @pytest.mark.parametrize(
        ("old", "new", "warning"),
        [
            ('[West "Wim"]', "Wim", "Text that is not PBN is ignored, from 'Wim' on line 4."),
            ("*", "*\nWhat a lucky board", "Text that is not PBN is ignored, from 'What a"),
            ("[Score", '[Result "9"]\n[Score', "Result is given as '10', and again on line 14"),
            ("[Play", '[Auction "E"]\nAP\n[Play', "Auction is given as 'E', and again"),
            ('Auction "E"', 'Auction "S"', "The first call is taken to be East's."),
            ('Play "E"', 'Play "N"', "The opening lead is taken to be East's"),
            ("% PBN 2.1", '[GameOptionsJson "{\\"variation\\":2}"]', "Trickster's variation 2"),
            ("790", "620", "The score is given as NS 620, but the replay has NS 790."),
            ('"10"', '"11"', "The declarer cannot end with 11 tricks, having 0 with 10 to play."),
            ("DK D7", "DK -", "The play is left out from its first missing card on."),
            ('[Vulnerable "NS"]\n', "", "The vulnerability is not given, and taken as 'ns'."),
        ],
    )
    def test_what_differs_from_the_replay_is_a_warning(self, old, new, warning):
        (found,) = changed(old, new).warnings
        assert found.startswith(warning)


class TestInheritance:
    def test_a_hash_is_the_latest_value_of_any_earlier_board_and_not_its_section(self):
        third = DEAL_ONLY + '[Site "#"]\n[OptimumResultTable "#"]\nS NT 6\n[Room "#"]'
        *_, last = reads(f'{PBN}[Site "Oslo"]\n\n{DEAL_ONLY}\n{third}')
        table = ["Declarer;Denomination\\2R;Result\\2R", "S NT 6"]
        assert last.metadata == {"Board": "2", "Site": "Oslo", "OptimumResultTable": table}

    def test_a_value_that_replaces_one_after_two_hashes_holds_in_its_turn(self):
        tags = ['[Site "##Oslo"]\n', "", '[Site "Rome"]\n', ""]
        boards = reads("\n".join(DEAL_ONLY + tag for tag in tags))
        assert [each.metadata["Site"] for each in boards] == ["Oslo", "Oslo", "Rome", "Rome"]

    def test_contracts_with_no_board_and_no_deal_are_no_tables_of_each_other(self):
        contract = '[Declarer "N"]\n[Contract "4S"]\n[Result "10"]\n'
        boards = reads(f'[Vulnerable "All"]\n{contract}\n{contract}')
        assert [each.state.scores[0] for each in boards] == [620, 420]

    def test_old_values_are_forgotten_rather_than_piled_up(self):
        many = "".join(f'[Tag{number} "##x"]\n' for number in range(1000))
        assert len(reads(f"{DEAL_ONLY}{many}\n{DEAL_ONLY}")[1].metadata) <= 200


class TestWhereABoardEnds:
    OTHER = DEAL_ONLY.replace('"2"', '"3"').replace('"W:', '"N:').removeprefix("% PBN 2.1\n")

    @pytest.mark.parametrize(
        "joined",
        [
            lambda one, other: one + other,
            lambda one, other: one.replace("[Event", '[Site ""]\n[Event') + other,
            lambda one, other: one.replace("[Auction", "\n[Auction") + other,
            lambda one, other: one.replace("[Deal ", "\n[Deal ") + other,
            lambda one, other: one + "\n" + other.replace("[Board", "\n[Board"),
            lambda one, other: f"{one}\n{other}".replace("\n", "\n\n"),
        ],
    )
    def test_blank_lines_in_the_wrong_places_change_nothing(self, joined):
        assert reads(joined(PBN, self.OTHER)) == reads(PBN) + reads(self.OTHER)

    def test_a_comment_after_the_blank_line_belongs_to_the_next_board(self):
        assert reads(f"{PBN}\n{{Next}}\n{self.OTHER}")[1].notes == (Note(0, "Next"),)

    def test_a_deal_after_a_second_table_is_another_board(self):
        deal = self.OTHER[self.OTHER.index("[Dealer") :]
        boards = reads(f'{PBN}\n[Auction "E"]\nAP\n\n{deal}')
        assert [each.state.step for each in boards] == [28, 5, 1]

    def test_a_file_that_breaks_off_keeps_its_last_whole_board(self, tmp_path):
        whole, error = scanned(f'{PBN}\n[Event "Next"]\n{{' + "on\n" * 100_000, tmp_path)
        assert (whole, error.game) == (*reads(PBN), 2)


class TestAuctionsThatAreNotWhole:
    @pytest.mark.parametrize("named", "NE")
    def test_opening_passes_that_are_left_out_are_put_back(self, named):
        record = changed('Auction "E"', f'Auction "{named}"', SHORT)
        assert record == reads(PBN)[0]
        assert record.warnings == (
            "The first call is taken to be North's, after opening passes that are left out.",
        )

    def test_the_opening_lead_tells_the_declarer_where_no_tag_does(self):
        assert changed('[Declarer "N"]\n', "", SHORT) == reads(PBN)[0]

    @pytest.mark.parametrize("lenient", [False, True])
    def test_no_passes_are_put_in_for_a_declarer_that_the_lead_speaks_against(self, lenient):
        with pytest.raises(RecordError, match="gives 4SX by South, but its auction ends in 4SX by"):
            changed('Declarer "N"', 'Declarer "S"', SHORT, lenient=lenient)

    def test_a_contract_with_no_auction_is_played_after_assumed_calls(self):
        (record,) = reads(NO_AUCTION)
        assert (record.state.scores, record.warnings) == ((790, 0, 790, 0), ())
        assert record.assumed_actions == tuple(range(2, 10))
        assert actions(record)[9:] == actions(reads(PBN)[0])[13:]

    @pytest.mark.parametrize(
        "calls", ["P P P", "P P P 1S P P", "P P 1H X XX P", "1C P P 1S P P X XX P P", "P P P 4S"]
    )
    def test_calls_are_assumed_wherever_the_auction_is_cut_short(self, calls):
        record = changed(AUCTION, f'[Auction "E"]\n{calls} *\n')
        assert (record.state.facts.declarer, record.state.scores[0]) == (0, 790)
        assert record.assumed_actions[0] == len(calls.split()) + 2

    def test_assumed_calls_are_never_told_reviewed_or_written(self, tmp_path):
        (record,) = reads(NO_AUCTION)
        assert not re.search(r"pass|bids|doubles|Pass", tell(record))
        assert all(isinstance(each.action, Play) for each in decisions(record))
        assert rewritten(record, tmp_path) == ((record,), ())
        assert "Auction" not in (tmp_path / "boards.pbn").read_text("utf-8")


class TestHandsThatAreLeftOut:
    def test_the_cards_that_were_not_played_are_assumed(self):
        (record,) = reads(HIDDEN)
        assert record.state.scores == (790, 0, 790, 0)
        assert record.assumed == {
            1: CardSet("JS TS 9S QH JH TH 7C 6C 5C 4S 3S 9H 8H 7H 6H 5H JC TC 9C")
        }

    def test_with_no_deal_at_all_a_contract_is_still_scored(self):
        (record,) = reads('[Board "2"]\n[Declarer "N"]\n[Contract "4S"]\n[Result "10"]')
        assert (record.state.scores[0], len(record.assumed[1])) == (620, 52)
        assert "no Deal" in record.warnings[0]

    def test_a_revoke_that_no_deal_avoids_is_found(self):
        with pytest.raises(RecordError, match="trick 2, seat 3"):
            changed("DT D3", "C9 D3", HIDDEN)
        record = changed("DT D3", "C9 D3", HIDDEN, lenient=True)
        assert actions(record)[-1] == Award([790, 0, 790, 0])

    def test_an_end_position_is_refused_by_name(self):
        with pytest.raises(RecordError, match="end position of 2 tricks"):
            reads('% PBN 2.1\n[Deal "N:AK... .AK.. ..AK. ...AK"]')

    def test_a_missing_dot_is_put_only_where_the_other_hands_say(self):
        deal = '[Vulnerable "-"]\n[Deal "N:AKQJT98.765.432 {} {} {}"]'
        hands = ["765432.AKQJT98..", ".432.AKQJT98765.", "...AKQJT98765432"]
        assert reads(deal.format(*hands))[0].state.hand(0).of_suit(Suit.CLUBS) == CardSet()
        with pytest.raises(RecordError, match="a void is unclear"):
            reads(deal.format(*"---"))


class TestRubbers:
    # North is vulnerable, and so has a game.
    RUBBER = NO_AUCTION.replace("4SX", "2S").replace('[Score "NS 790"]', '[Scoring "Rubber"]')

    @pytest.mark.parametrize(
        ("old", "new", "score"),
        [
            ("Rubber", "Rubber", 120),
            ("Scoring", "Competition", 120),
            ("Rubber", "IMP", 170),
            ('"2S"', '"4S"', 820),
            ("[Play", '[ScoreRubberHistory "NS 0 50/100 40 EW 0 0/60 0"]\n[Play', 820),
            ('[Scoring "Rubber"]', '[GameOptionsJson "{"variation":1}"]', 120),
        ],
    )
    def test_a_board_of_a_rubber_is_scored_as_one(self, old, new, score):
        assert changed(old, new, self.RUBBER).state.scores == (score, 0, score, 0)

    def test_chicago_says_that_it_is_scored_as_duplicate(self):
        board = changed("Rubber", "Chicago", self.RUBBER)
        assert board.state.scores[0] == 170 and "Chicago is scored as dup" in board.warnings[0]

    def test_a_board_with_no_auction_is_summed_up_with_no_last_bidder(self):
        [facts] = [hand["facts"] for hand in summary(reads(NO_AUCTION)[0])["hands"]]
        assert (facts["declarer"], facts["bidder"]) == (0, None)

    def test_honours_count_where_the_record_says_so_and_gives_the_hands(self):
        options = '[GameOptionsJson "{"variation":1,"honorsBonus":true}"]'
        text = self.RUBBER.replace('[Scoring "Rubber"]', options).replace("AKQ2", "AKQJ")
        text = text.replace("JT9.QJT", "T92.QJT")
        assert reads(text)[0].state.scores[0] == 220
        hidden = changed("43.98765.JT9.JT9", "-", text.replace("T92.QJT.AKQ5.765", "-"))
        assert hidden.state.scores[0] == 120 and "Honours are not scored" in hidden.warnings[0]

    def test_a_history_that_gives_no_part_scores_is_refused(self):
        with pytest.raises(RecordError, match="does not end in a part-score"):
            changed("[Play", '[ScoreRubberHistory "NS 0 0/120"]\n[Play', self.RUBBER)

    def test_each_board_of_a_rubber_is_written_with_what_it_started_from(self, tmp_path):
        game = Bridge(scoring="rubber", honours=True).new_game(seed=1)
        for auction in ("2S P P P", "P 1NT P P P", "2C P P P", "P 3H P P P"):
            game = then(game.deal(), *calls(auction))
            game = game.apply(Claim(game.facts.declarer))
        assert game.is_over
        boards, _ = rewritten(game, tmp_path)
        assert [each.state.scores for each in boards] == [each.points for each in game.results]


class TestRefusals:
    @pytest.mark.parametrize(
        ("old", "new", "code", "line", "words"),
        [
            ("DK D7", "DK S7", "must_follow_suit", 22, "trick 2, seat 2"),
            ("D9", "D4", "card_not_held", 21, "trick 1, seat 3"),
            ("Pass 4S", "Pass 1H", "bid_too_low", 17, "must beat 1S"),
            ("X AP", "X +", "wrong_phase", 21, "no time for 'play'"),
            ('Dealer "E"', 'Dealer "N"', "not_your_turn", 16, "East calls first"),
            ("4SX", "3N", None, 18, "gives 3NT by North, but its auction ends in 4SX by North"),
            ("4SX", "Pass", None, 18, "gives four passes, but its auction ends in 4SX"),
            ('Declarer "N"', 'Declarer "S"', None, 18, "gives 4SX by South, but its auction"),
            ("X AP", "5C *", None, 18, "cannot come to that from 5C by East"),
            ('Declarer "N"', 'Declarer "^S"', None, 11, "the dummy were swapped"),
            ('"10"', '"NS 10 EW 4"', None, 13, "does not add up to 13"),
            ("W:43.", "W:4.", "invalid_deal", 10, "13 cards, but West has 12"),
            ("W:43.", "W:4.3.", None, 10, "is not a hand"),
            ("W:43.", "W:4A.", "invalid_deal", 10, "AS is dealt twice"),
            ("W:43.", "W:44.", "invalid_deal", 10, "4S is dealt twice"),
            ("W:43.", "W:4Z.", None, 10, "'Z' for a rank"),
            (" JT9.QJT.AKQ5.765 8765.43.876.AKQ8", "", None, 10, "four hands"),
            ("DK D7 DT D3", "KD AD TD QD", None, 22, "suit first"),
            ("DA", "AD", None, 21, "suit first"),
            ("4S P", "8S P", None, 17, "'8S' is not a call"),
            ("4S P", "^I 4S P", None, 17, "'^I' marks an insufficient bid"),
            ("S5", "^R S5", None, 24, "'^R' marks a revoke"),
            ('"10"', '"14"', None, 13, "from 0 to 13"),
            ('"NS"', '"Us"', None, 9, "None, NS, EW or All"),
            ('[West "Wim"]', '[West "Wim', None, 4, "is not a tag"),
            ("*", "{", None, 25, "never closed"),
        ],
    )
    def test_a_bad_board_is_refused_with_its_cause_and_place(self, old, new, code, line, words):
        error = refused(old, new)
        assert (error.code, error.line) == (code, line)
        assert words in str(error)

    def test_one_bad_board_loses_no_other(self, tmp_path):
        found = scanned("\n".join([PBN, PBN.replace('AKQ8"]', "AKQ8"), PBN]), tmp_path)
        assert found[::2] == [*reads(PBN)] * 2
        assert found[1].game == 2

    @pytest.mark.parametrize(
        ("text", "words"),
        [
            ('[Event "Pairs"]', "has no board"),
            ('[Board "1"]', "has no Deal"),
            ('[GameOptionsJson "[1]"]' + PBN[9:], "must be a JSON object"),
            (DEAL_ONLY + '[Contract "4Z"]', "is not a contract"),
            (DEAL_ONLY + '[Auction "Q"]\nAP', "is not a seat"),
        ],
        ids=range(5),
    )
    def test_what_is_no_board_is_refused_for_what_it_lacks(self, text, words):
        with pytest.raises(RecordError, match=words):
            reads(text)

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

    def test_a_result_that_the_play_rules_out_is_awarded(self):
        record = changed('"10"', '"11"', lenient=True)
        assert actions(record)[-1] == Award([990, 0, 990, 0])

    def test_a_dealer_out_of_turn_is_ruled_to_deal(self):
        record = changed('Dealer "E"', 'Dealer "N"', lenient=True)
        assert (actions(record)[0], record.state.scores[0]) == (NextDealer(1), 790)


class TestWriting:
    @pytest.mark.parametrize(
        "text", [PBN, DEAL_ONLY, *[PBN[: PBN.index("X AP")] + mark for mark in "+*"]], ids=range(4)
    )
    def test_a_board_comes_back_whole(self, text, tmp_path):
        assert rewritten(reads(text), tmp_path) == (reads(text), ())

    @pytest.mark.parametrize("text", ['a "b" \\', "#", "]; {x", "% \\2R", "x} y", "C:\\Deals 4♥"])
    def test_any_text_stays_text(self, text, tmp_path):
        record = attrs.evolve(reads(PBN)[0], title=text, players=[text] * 4)
        for step in (0, 2, 14, 28):
            record = record.with_note(step, text)
        assert rewritten(record, tmp_path) == ((record,), ())

    def test_it_keeps_to_the_export_format(self, tmp_path):
        (record,) = reads(
            PBN.replace("Zoë", "Zoe").replace("[Board", '[Stage "a\\\\b"][Room "Open"][Board')
        )
        record = record.with_note(5, "Or 5♠").with_note(14, "Alert").with_note(15, "Alert")
        assert rewritten(record, tmp_path) == ((record,), ())
        lines = (tmp_path / "boards.pbn").read_bytes().decode().split("\r\n")
        assert lines[:2] == ["% PBN 2.1", "% EXPORT"]
        assert lines[12].startswith('[Deal "E:JT9.QJT.AKQ5.765 8765.')
        assert lines[17:] == [
            *['[Room "Open"]', '[Score "NS 790"]', '[Stage "a\\\\b"]', '[Auction "E"]'],
            *["Pass Pass Pass 1S =1=", "Pass 4S Pass Pass", "X Pass Pass Pass"],
            *['[Note "1:Four will do"]', "{=1= Or 5\\S}", '[Play "E"]', "DA =2= D6 =2= D9 D2"],
            *["DK D7 DT D3", "DQ D8 DJ D4", "D5 S5 - -", "*", '[Note "2:Alert"]'],
            *['[OptimumResultTable "Declarer;Denomination\\2R;Result\\2R"]', "N  S 10", ""],
        ]

    def test_a_long_note_is_broken_into_lines(self, tmp_path):
        record = Record(board("1C P P P", hands=1)).with_note(2, "and so on " * 60 + "}")
        (back,), losses = rewritten(record, tmp_path)
        assert back.notes[0].text.split() == [*["and", "so", "on"] * 60, ")"] and len(losses) == 2
        assert "% EXPORT" in (tmp_path / "boards.pbn").read_text("utf-8")

    @pytest.mark.parametrize(
        "metadata",
        [{"Site": "Zürich"}, {"Site": "x" * 250}, {"site2": "x"}, {"Board": "1a"}, {"Date": "May"}],
    )
    def test_it_claims_no_export_format_for_text_that_breaks_it(self, metadata, tmp_path):
        (back,), _ = rewritten(Record(board(hands=1), metadata=metadata), tmp_path)
        assert metadata.items() <= back.metadata.items()
        assert "EXPORT" not in (tmp_path / "boards.pbn").read_text("utf-8")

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

    def test_the_play_stops_before_a_card_that_is_a_guess(self, tmp_path):
        record = Record(reads(PBN)[0].state, assumed={18: CardSet("KD QD")})
        (back,), losses = rewritten(record, tmp_path)
        assert (actions(back)[17:], back.state.scores[0], len(losses)) == ([Claim(0, 10)], 790, 1)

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
