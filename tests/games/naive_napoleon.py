"""A hand of Napoleon under any options, written from the rules with no part of the engine.

``hand`` works as it does in ``naive_euchre``.
"""

from tests.games.naive_euchre import SAME_COLOUR, part_with

RANKS = "AKQJT98765432"


def scoring(cards):
    return sum(card != "JK" and card[0] in "AKQJT" for card in cards)


def hand(rules, dealer, hands, undealt, hands_scored):
    pack = [card for cards in (*hands, undealt) for card in cards]
    napoleon, bid = yield from auction(rules, dealer)
    if bid is None:
        return [], [0] * rules.players
    number, trump = int(bid[4:-1]), bid[-1]
    called = (yield napoleon, [f"partner {card}" for card in pack])[-2:]
    side = {napoleon} | {seat for seat, cards in enumerate(hands) if called in cards}
    hands[napoleon] += undealt
    discards = []
    for _ in undealt:
        discards.append((yield from part_with("discard", napoleon, hands)))

    leader, winners, taken = napoleon, [], 0
    while hands[leader]:
        leader, cards = yield from trick(rules, leader, hands, trump, first=not winners)
        winners.append(leader)
        taken += scoring(cards) if leader in side else 0
    taker = {"opponents": None, "first_trick": winners[0], "napoleon": napoleon}[rules.discards_to]
    taken += scoring(discards) if taker in side else 0
    return winners, payments(rules, napoleon, side, number, taken)


def auction(rules, dealer):
    bids = [f"bid {number}{suit}" for number in range(rules.min_bid, 21) for suit in "CDHS"]
    seats = {*range(rules.players)}
    seat, bidder, bid, passed = dealer, None, None, set()
    while seats - passed - {bidder}:
        seat = (seat + 1) % rules.players
        if seat in passed:
            continue
        said = yield seat, ["pass", *bids]
        if said == "pass":
            passed.add(seat)
        else:
            bidder, bid, bids = seat, said, bids[bids.index(said) + 1 :]
            if rules.bid_after_pass:
                passed.clear()
    return bidder, bid


def trick(rules, leader, hands, trump, first):
    plain = first and rules.first_trick == "plain"
    leads = [card for card in hands[leader] if card != "JK"]
    if "JK" in hands[leader] and rules.joker == "strong":
        leads += ["JK C", "JK D", "JK H", "JK S"]
    elif "JK" in hands[leader] and not first:
        leads += ["JK"]
    lead = (yield leader, [f"play {card}" for card in leads]).removeprefix("play ")
    led = trump if lead == "JK" else lead[-1]
    cards = [lead[:2]]
    hands[leader].remove(cards[0])

    for step in range(1, rules.players):
        seat = (leader + step) % rules.players
        allowed = [card for card in hands[seat] if card[1] == led]
        if "JK" in hands[seat] and rules.joker_hunter and lead == "3C" and not plain:
            allowed = ["JK"]
        elif "JK" in hands[seat] and allowed and not rules.joker_only_when_void:
            allowed.append("JK")
        cards.append((yield from part_with("play", seat, hands, allowed)))
    if plain:
        order = [rank + led for rank in RANKS] + ["JK"]
    else:
        order = strongest_first(rules, cards, led, trump, first)
    best = next(card for card in order if card in cards)
    return (leader + cards.index(best)) % rules.players, cards


def strongest_first(rules, cards, led, trump, first):
    order = ["QH"] if rules.yoromeki and "AS" in cards else []
    order += ["AS"]
    if rules.joker == "strong" or cards[0] == "JK":
        order += ["JK"]
    order += ["J" + trump, "J" + SAME_COLOUR[trump]]
    if not first and all(card[1] == led for card in cards):
        order += ["2" + led] * (rules.twos_in_trumps or led != trump)
    return order + [rank + suit for suit in (trump, led) for rank in RANKS]


def payments(rules, napoleon, side, bid, taken):
    stake = rules.stake * 2 if bid == 20 else rules.stake
    if taken < bid or (taken == 20 and bid < 20 and rules.all_twenty == "loses"):
        stake = -stake
    opponents, partners = rules.players - len(side), len(side) - 1
    shares = [1 if seat in side else -1 for seat in range(rules.players)]
    shares[napoleon] = opponents - partners
    return [share * stake for share in shares]
