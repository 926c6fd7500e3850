"""Which calls of Bridge a partner may not pass, as a beginners' book lists them.

It reads only the words of an auction, such as ``1S P 2C P``, and shares nothing with the bot.
"""

import re

BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in ["C", "D", "H", "S", "NT"]]
GAME_LEVELS = {"C": 5, "D": 5, "H": 4, "S": 4, "NT": 3}


def forcing(auction):
    """The reason why the seat to call may not pass, or ``None``."""
    calls = auction.split()
    opening = next((at for at, call in enumerate(calls) if call != "P"), None)
    if opening is None or len(calls) - opening < 2:
        return None
    ours, theirs = calls[len(calls) % 2 :: 2], calls[1 - len(calls) % 2 :: 2]
    we_opened = (len(calls) - opening) % 2 == 0
    if not we_opened:
        return _over_their_opening(" ".join(calls[opening:]))
    if re.fullmatch(r"(P )*1[CDHS] [12][CDHS] X P", auction) and calls[-3][1] != calls[-4][1]:
        return "a negative double"
    if calls[-1] != "P" or calls[-2] not in BIDS:
        return None
    # From the opening on, the opener's calls and the responder's take turns.
    said = ours[opening // 2 :]
    if set(theirs) == {"P"}:
        return _undisturbed(said, responder_has_passed=opening >= 2)
    return _disturbed(said, responder_has_passed=opening >= 2)


def _over_their_opening(auction):
    if re.fullmatch(r"(1[CDHS]|2[DHS]|3[CDHS]) (P P )?X P", auction):
        return "a takeout double"
    if re.fullmatch(r"1([CDHS]) P [123][CDHS] X P", auction):
        return "a takeout double"
    if re.fullmatch(r"(1[CDHS]|2[DHS]|3[CDHS]) (P P )?X XX( P P)?", auction):
        return "a redoubled takeout double"
    if re.fullmatch(r"1[CDHS] (P P )?1NT P 2[CDH] P", auction):
        return "Stayman or a transfer"
    if re.fullmatch(r"1([CDHS]) (2\1|(?!.\1)[12][CDHS] P [23]\1) P", auction):
        return "a cue bid"
    return None


def _disturbed(said, *, responder_has_passed):
    is_new_suit = re.fullmatch(r"1([CDHS]) \d(?!\1)[CDHS]", " ".join(said))
    if is_new_suit and _is_below_game(said[-1]) and not responder_has_passed:
        return "a new suit by the responder"
    return None


def _undisturbed(said, *, responder_has_passed):
    text, last = " ".join(said), said[-1]
    if re.fullmatch(r"1NT 2[CDH]|(2C 2D )?2NT 3[CDH]", text):
        return "Stayman or a transfer"
    if re.fullmatch(r"[12]NT 4C", text):
        return "Gerber"
    if re.fullmatch(r"(1[CDHS] .*)?[1-4][HS] 4NT", text) and said[0][1:] != "NT":
        return "Blackwood"
    if said[0] == "2C" and not text.startswith("2C 2D 2NT") and _is_below_game(last):
        return "a strong two clubs"
    if not re.fullmatch("1[CDHS]|2[DHS]", said[0]) or len(said) == 1 or not _is_below_game(last):
        return None
    is_new = last[1:] != "NT" and all(bid[1:] != last[1:] for bid in said[:-1])
    if len(said) % 2 == 0 and is_new and not responder_has_passed and "1NT" not in said:
        return "a new suit by the responder"
    if len(said) == 2 and last == "2NT" and not responder_has_passed:
        return "a response of 2NT"
    if len(said) == 3 and is_new and BIDS.index(last) > BIDS.index(f"2{said[0][1]}"):
        return "a reverse, or a new suit at the three level"
    is_shift = len(said) >= 3 and said[2][1:] not in ("NT", said[0][1:], said[1][1:])
    if is_shift and BIDS.index(said[2]) - BIDS.index(said[1]) > 5:
        return "a jump shift, until game"
    return None


def _is_below_game(bid):
    return int(bid[0]) < GAME_LEVELS[bid[1:]]
