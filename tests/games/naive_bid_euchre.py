"""A hand of Bid Euchre under any options, written from the rules with no part of the engine.

``hand`` works as it does in ``naive_euchre``.
"""

from tests.games.naive_euchre import clockwise, trick

STRAINS = ["C", "D", "H", "S", "NT", "LOW"]


def hand(rules, dealer, hands, undealt, hands_scored):
    size = 6 * rules.packs
    maker, number, strain, moon = None, size // 2 - 1, None, False
    for seat in clockwise(dealer + 1):
        offers = {
            f"bid {n}{s}": (n, s, False) for n in range(number + 1, size + 1) for s in STRAINS
        }
        offers |= {f"moon {s}": (size, s, True) for s in STRAINS}
        is_stuck = rules.stick_the_dealer and seat == dealer and maker is None
        said = yield seat, [*offers] + ["pass"] * (not is_stuck)
        if said != "pass":
            maker, (number, strain, moon) = seat, offers[said]
        if moon:
            break
    if maker is None:
        return [], [0, 0, 0, 0]

    makers = [maker, (maker + 2) % 4]
    leader, winners = maker, []
    for _ in range(size):
        seats = [seat for seat in clockwise(leader) if not (moon and seat == makers[1])]
        leader = yield from trick(seats, hands, strain)
        winners.append(leader)
    taken = sum(seat in makers for seat in winners)
    if moon:
        score = 2 * size if taken == size else -2 * size
    else:
        score = taken if taken >= number else -number
    return winners, [score if seat in makers else size - taken for seat in range(4)]
