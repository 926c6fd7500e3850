"""Subclasses of the three games of release 1.0, which override what those offer to change."""

import attrs

from trickengine import Card, register_game
from trickengine.engine import HandOver, option
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon


@register_game
@attrs.frozen(kw_only=True)
class HouseEuchre(Euchre):
    name = "house_euchre_1_0"

    sweep_bonus: int = option(3, "More for all five tricks", minimum=0)

    def opening_leader(self, table):
        return super().opening_leader(table) if table.facts.alone else table.facts.maker

    def points_for_makers(self, tricks, facts):
        return super().points_for_makers(tricks, facts) + self.sweep_bonus * (tricks == 5)

    def points_for_defenders(self, tricks, facts):
        return super().points_for_defenders(tricks, facts) + tricks

    def is_over(self, scores, hands_scored):
        return hands_scored >= 4 or super().is_over(scores, hands_scored)


@register_game
@attrs.frozen(kw_only=True)
class HouseHearts(Hearts):
    name = "house_hearts_1_0"

    jack_bonus: int = option(10, "What the jack of diamonds takes off", minimum=0)

    def score_hand(self, table):
        usual = super().score_hand(table)
        points = [
            penalty - self.jack_bonus * (Card("JD") in table.won(seat))
            for seat, penalty in enumerate(usual.points)
        ]
        return HandOver(usual.table, points, usual.outcome)


@register_game
class HouseNapoleon(Napoleon):
    """With no options of its own, it needs no attrs decorator."""

    name = "house_napoleon_1_0"

    def open_hand(self, table):
        if table.undealt[0].rank == 2:
            return HandOver(table, None, "two_on_top")
        return super().open_hand(table)

    def score_hand(self, table, taken):
        usual = super().score_hand(table, taken)
        points = [taken * each for each in usual.points]
        return HandOver(usual.table, points, usual.outcome, same_dealer=True)
