"""A hand of Euchre or Cutthroat under any options, written with no part of the engine.

``hand`` yields each seat with its legal actions, is sent the action that was taken, and returns
the trick winners and the points. Cards and actions are text.
"""

from itertools import combinations

RANKS = "789TJQKA"
SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}


def clockwise(first, players=4):
    return [(first + step) % players for step in range(players)]


def cutthroat_hand(rules, dealer, hands, undealt, hands_scored):
    bid = yield from make_trump(rules, dealer, hands, undealt)
    if bid is None:
        return [], [0, 0, 0]
    maker, trump, _ = bid
    leader, winners = dealer + 1, []
    for _ in range(5):
        leader = yield from trick(clockwise(leader, 3), hands, trump)
        winners.append(leader)
    made = [0, 0, 0, 1, 1, 3][winners.count(maker)]
    return winners, [made if seat == maker else 0 if made else 2 for seat in range(3)]


def hand(rules, dealer, hands, undealt, hands_scored):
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
    if undealt[0] == "JK" and rules.joker_turned_up == "dealer_names":
        said = yield dealer, [f"call {suit}" for suit in "CDHS"]
        hands[dealer].append("JK")
        yield from part_with("discard", dealer, hands)
        return dealer, said[-1], False

    def holds(seat, suit):
        return not rules.natural_trump or any(card[1] == suit for card in hands[seat])

    def first_words(seat):
        bids = [f"order{way}" for way in ways]
        if rules.canadian_loner and seat == (dealer + 2) % 4:
            bids.remove("order")
        above_ten = {card[0] for card in hands[seat]} - set("789T")
        is_poor = above_ten == {"nines_and_tens": set(), "ace_no_face": {"A"}}.get(rules.poor_hand)
        return ["pass"] + bids * holds(seat, offered) + ["redeal"] * is_poor

    may_go_under = rules.go_under
    seats = clockwise(dealer + 1, len(hands))
    ways = ["", " alone"] if len(hands) == 4 else [""]
    for seat in seats:
        bids = first_words(seat)
        low = [card for card in hands[seat] if card[0] in "789T" and may_go_under]
        said = yield seat, bids + ["under " + " ".join(three) for three in combinations(low, 3)]
        if said.startswith("under"):
            hands[seat] = [card for card in hands[seat] if card not in said] + undealt[1:4]
            may_go_under = False
            said = yield seat, first_words(seat)
        if said == "redeal":
            return None
        if said != "pass":
            hands[dealer].append(undealt[0])
            yield from part_with("discard", dealer, hands)
            return seat, offered, "alone" in said

    others = [suit for suit in "CDHS" if suit != offered]
    for seat in seats:
        is_stuck = rules.stick_the_dealer and seat == dealer
        suits = [suit for suit in others if holds(seat, suit)] or others * is_stuck
        calls = [f"call {trump}{way}" for trump in suits + ["NT"] * rules.no_trump for way in ways]
        said = yield seat, calls + ([] if is_stuck else ["pass"])
        if said != "pass":
            return seat, said.split()[1], "alone" in said
    return None


def part_with(verb, seat, hands, allowed=None):
    said = yield seat, [f"{verb} {card}" for card in set(allowed or hands[seat])]
    hands[seat].remove(said[-2:])
    return said[-2:]


def trick(seats, hands, trump):
    top = [] if trump in ("NT", "LOW") else ["JK", "J" + trump, "J" + SAME_COLOUR[trump]]

    def suit(card):
        return trump if card in top else card[1]

    cards = []
    for seat in seats:
        following = [card for card in hands[seat] if cards and suit(card) == suit(cards[0])]
        cards.append((yield from part_with("play", seat, hands, following)))
    ranks = RANKS if trump == "LOW" else RANKS[::-1]
    order = top + [rank + each for each in (trump, suit(cards[0])) for rank in ranks]
    return seats[cards.index(next(card for card in order if card in cards))]


def points(rules, taken, alone, lone_defender):
    if taken == 5:
        return rules.lone_march_points if alone else 2, 0
    if taken >= 3 and not (alone and rules.alone_must_take_five):
        return 1, 0
    return 0, 4 if lone_defender else rules.lone_euchre_points if alone else 2
