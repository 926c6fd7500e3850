"""A hand of Euchre under any options, written from the rules with no part of the engine.

``hand`` yields each seat with its legal actions, is sent the action that was taken, and returns
the trick winners and the points. Cards and actions are text.
"""

from itertools import combinations

RANKS = "789TJQKA"
SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}


def clockwise(first):
    return [(first + step) % 4 for step in range(4)]


def hand(rules, dealer, hands, undealt):
    bid = yield from make_trump(rules, dealer, hands, undealt)
    if bid is None:
        return [], [0, 0, 0, 0]
    maker, trump, alone = bid
    partner = (maker + 2) % 4
    out = [partner] if alone else []
    if alone and rules.partners_best:
        for giver, taker in [(partner, maker), (maker, partner)]:
            hands[taker].append((yield from part_with("give", giver, hands)))
    if alone and rules.defend_alone:
        for seat in [(maker + 1) % 4, (maker + 3) % 4]:
            if (yield seat, ["pass", "defend alone"]) != "pass":
                out.append((seat + 2) % 4)
                break

    leader = (maker if alone and rules.loner_lead == "left_of_loner" else dealer) + 1
    winners = []
    for _ in range(5):
        leader = yield from trick([s for s in clockwise(leader) if s not in out], hands, trump)
        winners.append(leader)
    taken = winners.count(maker) + winners.count(partner)
    makers, defenders = points(rules, taken, alone, lone_defender=len(out) == 2)
    return winners, [makers if seat in (maker, partner) else defenders for seat in range(4)]


def make_trump(rules, dealer, hands, undealt):
    offered = "S" if undealt[0] == "JK" else undealt[0][1]
    may_go_under = rules.go_under
    for seat in clockwise(dealer + 1):
        bids = ["pass", "order", "order alone"]
        if rules.canadian_loner and seat == (dealer + 2) % 4:
            bids.remove("order")
        low = [card for card in hands[seat] if card[0] in "789T" and may_go_under]
        said = yield seat, bids + ["under " + " ".join(three) for three in combinations(low, 3)]
        if said.startswith("under"):
            hands[seat] = [card for card in hands[seat] if card not in said] + undealt[1:4]
            may_go_under = False
            said = yield seat, bids
        if said != "pass":
            hands[dealer].append(undealt[0])
            yield from part_with("discard", dealer, hands)
            return seat, offered, "alone" in said

    trumps = [suit for suit in "CDHS" if suit != offered] + ["NT"] * rules.no_trump
    calls = [f"call {trump}{alone}" for trump in trumps for alone in ("", " alone")]
    for seat in clockwise(dealer + 1):
        said = yield seat, calls + ([] if rules.stick_the_dealer and seat == dealer else ["pass"])
        if said != "pass":
            return seat, said.split()[1], "alone" in said
    return None


def part_with(verb, seat, hands, allowed=None):
    said = yield seat, [f"{verb} {card}" for card in allowed or hands[seat]]
    hands[seat].remove(said[-2:])
    return said[-2:]


def trick(seats, hands, trump):
    top = [] if trump == "NT" else ["JK", "J" + trump, "J" + SAME_COLOUR[trump]]

    def suit(card):
        return trump if card in top else card[1]

    cards = []
    for seat in seats:
        following = [card for card in hands[seat] if cards and suit(card) == suit(cards[0])]
        cards.append((yield from part_with("play", seat, hands, following)))
    order = top + [rank + each for each in (trump, suit(cards[0])) for rank in reversed(RANKS)]
    return seats[cards.index(next(card for card in order if card in cards))]


def points(rules, taken, alone, lone_defender):
    if taken == 5:
        return rules.lone_march_points if alone else 2, 0
    if taken >= 3 and not (alone and rules.alone_must_take_five):
        return 1, 0
    return 0, 4 if lone_defender else rules.lone_euchre_points if alone else 2
