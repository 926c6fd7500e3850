"""The end of a hand: whether the declarer has won, and for how much."""

import attrs

from trickengine import CardSet
from trickengine.engine import HandOver
from trickengine.games.skat.cards import points_in
from trickengine.games.skat.facts import SkatPhase, SkatTable, contract_of, declarer_of
from trickengine.games.skat.values import (
    TRICKS,
    announces,
    game_value,
    matadors,
    null_value,
    overbid_value,
    points_needed,
)
from trickengine.primitives import side_points


def skat_of(table: SkatTable) -> CardSet:
    """The two cards that lie face down: as they were dealt, or the declarer's discards."""
    return table.aside(declarer_of(table.facts)) | table.undealt


def twelve_cards(table: SkatTable) -> CardSet:
    """The ten cards with which the declarer began the play, and the skat."""
    declarer = declarer_of(table.facts)
    return table.hand(declarer) | table.played_by(declarer) | skat_of(table)


def score_hand(table: SkatTable) -> SkatPhase:
    """The hand's result, once its play is over."""
    facts = table.facts
    declarer, contract = declarer_of(facts), contract_of(facts)
    tricks = table.tricks_won[declarer]
    if contract.game == "null":
        value = null_value(contract, hand=not facts.picked_up)
        return settle(table, value, "lost" if tricks else "won")

    points = points_in(table.won(declarer) | skat_of(table))
    run = matadors(contract.game, twelve_cards(table))
    table = table.with_facts(attrs.evolve(facts, card_points=points, matadors=run))
    value = game_value(contract, run, hand=not facts.picked_up, points=points, tricks=tricks)
    if value < facts.bid:
        return settle(table, overbid_value(contract.game, facts.bid), "overbid")
    if announces(contract, "schwarz"):
        return settle(table, value, "won" if tricks == TRICKS else "lost")
    return settle(table, value, "won" if points >= points_needed(contract) else "lost")


def settle(table: SkatTable, value: int, outcome: str) -> SkatPhase:
    """The game goes on the score sheet at this value."""
    rules, won = table.rules, outcome == "won"
    ours, theirs = rules.points_for_declarer(value, won=won), rules.points_for_defenders(won=won)
    points = side_points(table, [declarer_of(table.facts)], ours, theirs)
    return HandOver(table.with_facts(attrs.evolve(table.facts, value=value)), points, outcome)
