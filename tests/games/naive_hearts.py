"""A hand of Hearts under any options, written from the rules with no part of the engine.

``hand`` works as it does in ``naive_euchre``.
"""

from tests.games.naive_euchre import part_with

RANKS = "23456789TJQKA"


def is_penalty(card):
    return card[1] == "H" or card == "QS"


def hand(rules, dealer, hands, undealt, hands_scored):
    seats = range(rules.players)
    directions = [1, -1, 2, 0] if rules.players == 4 else [1, -1, 0]
    direction = directions[hands_scored % len(directions)]
    if rules.passing and direction:
        yield from pass_cards(rules, hands, direction)

    opening = "3C" if rules.players == 5 else "2C"
    leader = next(seat for seat in seats if opening in hands[seat])
    taken, winners = [[] for _ in seats], []
    while hands[leader] and not (rules.stop_when_decided and is_decided(rules, hands)):
        allowed = leads(rules, hands[leader], taken) if winners else [opening]
        cards = [(yield from part_with("play", leader, hands, allowed))]
        for step in seats[1:]:
            seat = (leader + step) % rules.players
            allowed = [card for card in hands[seat] if card[1] == cards[0][1]]
            if not (allowed or winners or rules.points_on_first_trick):
                allowed = [card for card in hands[seat] if not is_penalty(card)]
            cards.append((yield from part_with("play", seat, hands, allowed)))
        best = next(rank + cards[0][1] for rank in reversed(RANKS) if rank + cards[0][1] in cards)
        leader = (leader + cards.index(best)) % rules.players
        taken[leader] += cards
        winners.append(leader)
    return winners, points(rules, taken)


def pass_cards(rules, hands, direction):
    chosen = [[] for _ in hands]
    while owing := [seat for seat, cards in enumerate(chosen) if len(cards) < 3]:
        choosing = owing if rules.pass_together else owing[:1]
        said = yield owing[0], [f"give {card}" for seat in choosing for card in hands[seat]]
        [giver] = [seat for seat in choosing if said[-2:] in hands[seat]]
        hands[giver].remove(said[-2:])
        chosen[giver].append(said[-2:])
    for seat, cards in enumerate(chosen):
        hands[(seat + direction) % len(hands)] += cards


def leads(rules, held, taken):
    gone = [card for cards in taken for card in cards]
    if any(card[1] == "H" for card in gone) or (rules.queen_breaks_hearts and "QS" in gone):
        return held
    others = [card for card in held if card[1] != "H"]
    return held if others == ["QS"] and rules.heart_instead_of_queen else others


def is_decided(rules, hands):
    held = [card for cards in hands for card in cards]
    return not any(map(is_penalty, held)) and not (rules.jack_of_diamonds and "JD" in held)


def points(rules, taken):
    scores = [sum(card[1] == "H" for card in cards) + 13 * ("QS" in cards) for cards in taken]
    if 26 in scores:
        scores = [26 - score if rules.moon == "add" else -score for score in scores]
    jacks = [rules.jack_of_diamonds and "JD" in cards for cards in taken]
    return [score - 10 * jack for score, jack in zip(scores, jacks, strict=True)]
