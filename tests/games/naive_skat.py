"""Skat's auction and values, stated again on plain text. It shares no code with the engine.

Seats are given by position: 0 is forehand, 1 middlehand and 2 rearhand.
"""

VALUES = [
    value
    for value in range(300)
    if value in (23, 35, 46, 59)
    or any(value % base == 0 and 2 <= value // base <= 18 for base in (9, 10, 11, 12))
    or (value % 24 == 0 and 2 <= value // 24 <= 11)
]
NULLS = {(False, False): 23, (True, False): 35, (False, True): 46, (True, True): 59}


def auction(ask):
    """The declarer and the bid, or ``None``. ``ask(position, choices)`` gives each call."""
    bid, survivor = 0, 0
    for challenger in (1, 2):
        while True:
            call = ask(challenger, ["pass"] + [f"bid {value}" for value in VALUES if value > bid])
            if call == "pass":
                break
            bid = int(call[4:])
            if ask(survivor, ["pass", "hold"]) == "pass":
                survivor = challenger
                break
    if bid:
        return survivor, bid
    return None if ask(0, ["pass", "bid 18"]) == "pass" else (0, 18)


def declarations(bid, hand):
    extras = ["", " schneider", " schwarz", " ouvert"] if hand else [""]
    games = [game + extra for game in ["C", "S", "H", "D", "grand"] for extra in extras]
    games += ["null"] * (NULLS[hand, False] >= bid) + ["null ouvert"] * (NULLS[hand, True] >= bid)
    return [f"declare {game}" for game in games]


def is_over(declaration, declarers_tricks, defenders_tricks):
    if "null" in declaration:
        return declarers_tricks == 1 or defenders_tricks == 10
    if "schwarz" in declaration or "ouvert" in declaration:
        return defenders_tricks == 1 or declarers_tricks == 10
    return declarers_tricks + defenders_tricks == 10


def score(declaration, bid, hand, twelve, taken, tricks):
    """The declarer's classic score. ``taken`` is the cards of its tricks and of the skat."""
    game, extra = [*declaration.split()[1:], ""][:2]
    if game == "null":
        value = NULLS[hand, extra == "ouvert"]
        return -2 * value if tricks else value
    trumps = ["JC", "JS", "JH", "JD"]
    if game != "grand":
        trumps += [rank + game for rank in "ATKQ987"]
    level = 1
    while level < len(trumps) and (trumps[level] in twelve) == ("JC" in twelve):
        level += 1
    points = sum({"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}.get(card[0], 0) for card in taken)
    if extra in ("schwarz", "ouvert"):
        level += 7 if extra == "ouvert" else 6
        won = tricks == 10
    elif extra == "schneider":
        level += 5 if tricks in (0, 10) else 4
        won = points >= 90
    else:
        level += 2 if hand else 1
        level += 2 if tricks in (0, 10) else 0 if 30 < points < 90 else 1
        won = points > 60
    base = {"D": 9, "H": 10, "S": 11, "C": 12, "grand": 24}[game]
    while level * base < bid:
        level, won = level + 1, False
    return level * base * (1 if won else -2)
