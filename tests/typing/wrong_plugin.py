"""Mistakes in a plugin. Mypy must reject each marked line with that code, and nothing else."""

import attrs

from trickengine import Rules
from trickengine.engine import (
    Action,
    CommonEvent,
    Deal,
    Facts,
    HandOver,
    Pass,
    Phase,
    Play,
    Table,
    option,
)
from trickengine.primitives import Ranking, Round, TrickRules


@attrs.frozen
class Bid(Action):
    verb = "bid"
    tricks: int


@attrs.frozen
class GameFacts(Facts):
    contract: int = 0


GameAction = Deal | Bid | Play
GameTable = Table["Game", GameFacts]
GamePhase = Phase["Game", GameFacts]


class Bidding(Round["Game", GameFacts, Bid]):
    def choices(self, table: GameTable, seat: int) -> list[Bid]:
        if table.rules.stick_the_deeler:  # attr-defined
            return [Pass()]  # list-item
        return [Bid(1 + table.rules.stick_the_dealer)]

    def after(self, action: Bid) -> GamePhase:
        print(self.table.rules.stick_the_deeler)  # attr-defined
        print(self.table.facts.contrakt)  # attr-defined
        print(action.card)  # attr-defined
        attrs.evolve(self.table.facts, contrakt=action.tricks)  # call-arg
        self.table.with_facts(Facts())  # arg-type
        return self.next_seat(self.table.with_facts(GameFacts(action.tricks)))

    def close(self, table: GameTable) -> GamePhase:
        Bidding(table, (0,)).after(Pass())  # arg-type
        return Tricks(Ranking()).start(table, 0)


class TakesAnotherAction(Phase["Game", GameFacts, Bid]):
    def after(self, action: Pass) -> GamePhase:  # override
        return HandOver(self.table, None)


class Tricks(TrickRules["Game", GameFacts, Bid]):
    def other_actions(self, table: GameTable, seat: int) -> list[Pass]:  # override
        return [Pass()]

    def finish(self, table: GameTable) -> GamePhase:
        return HandOver(table, [table.facts.contrakt] * 4)  # attr-defined


@attrs.frozen(kw_only=True)
class Game(Rules[GameAction, CommonEvent[GameAction, GameFacts], GameFacts]):
    stick_the_dealer: bool = option(False, "The dealer must bid")

    def open_hand(self, table: GameTable) -> GamePhase:
        return Bidding(table.with_facts(GameFacts()), (0, 1, 2, 3))


Game(stick_the_deeler=True)  # call-arg
Game().new_game().apply(Pass())  # arg-type
