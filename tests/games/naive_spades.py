"""A game of Spades under any options, written from the rules with no part of the engine.

``Game.hand`` yields each seat with the cards that it sees and its legal actions, and is sent the
action that was taken. Cards and actions are text. ``scores`` and ``bags`` go by side.
"""

RANKS = "23456789TJQKA"


def clockwise(first):
    return [(first + step) % 4 for step in range(4)]


class Game:
    def __init__(self, rules, dealer, scores, bags):
        self.rules = rules
        self.dealer = dealer
        self.scores = scores
        self.bags = bags
        self.hands_played = 0
        self.corners = set()

    def winners(self):
        one, other = self.scores
        reached = self.rules.target is not None and max(one, other) >= self.rules.target
        if (reached and one != other) or self.hands_played == self.rules.hands:
            return [seat for seat in range(4) if self.scores[seat % 2] == max(one, other)]
        return []

    def hand(self, hands):
        bids, blind = {}, None
        for seat in clockwise(self.dealer + 1):
            behind = self.scores[1 - seat % 2] - self.scores[seat % 2]
            is_asked = self.rules.blind_nil and behind >= 100 and blind is None
            if is_asked and (yield seat, [], ["blind nil", "look"]) == "blind nil":
                bids[seat], blind = 0, seat
        for seat in clockwise(self.dealer + 1):
            if seat != blind:
                most = 13 - bids.get((seat + 2) % 4, 0)
                said = yield seat, hands[seat], [f"bid {n}" for n in range(most + 1)]
                bids[seat] = int(said.split()[1])

        leader, played, won = self.dealer + 1, [], [0, 0, 0, 0]
        for _ in range(13):
            trick = []
            for seat in clockwise(leader):
                cards = self.playable(hands[seat], trick, played)
                said = yield seat, hands[seat], [f"play {card}" for card in cards]
                hands[seat].remove(said[-2:])
                trick.append(said[-2:])
            order = [rank + suit for suit in (trick[0][1], "S") for rank in RANKS]
            best = [card for card in order if card in trick][-1]
            leader = clockwise(leader)[trick.index(best)]
            won[leader] += 1
            played += trick

        for side in (0, 1):
            self.score(side, bids, blind, won)
        self.dealer = (self.dealer + 1) % 4
        self.hands_played += 1
        return won

    def playable(self, hand, trick, played):
        if trick:
            return [card for card in hand if card[1] == trick[0][1]] or hand
        if self.rules.must_break_spades and all(card[1] != "S" for card in played):
            return [card for card in hand if card[1] != "S"] or hand
        return hand

    def score(self, side, bids, blind, won):
        contract = tricks = bags = 0
        for seat in (side, side + 2):
            contract += bids[seat]
            if bids[seat] == 0:
                stake = 200 if seat == blind else 100
                self.scores[side] += -stake if won[seat] else stake
                self.corners.add((stake, "failed" if won[seat] else "made"))
            if bids[seat] == 0 and self.rules.nil_tricks == "bags":
                bags += won[seat]
            else:
                tricks += won[seat]
        if tricks >= contract:
            self.scores[side] += 10 * contract
            bags += tricks - contract
        else:
            self.scores[side] -= 10 * contract
            self.corners.add("set with bags" if bags else "set")
        for _ in range(bags):
            self.scores[side] += self.rules.bag_points
            self.bags[side] += 1
            if self.bags[side] == self.rules.bag_limit:
                self.scores[side] -= 100
                self.bags[side] = 0
                self.corners.add("bag penalty")
