"""House rules for the tests, and a short way to add them to any game."""

from trickengine import bots
from trickengine.cards import pack
from trickengine.primitives import Duty

ACES = pack().of_rank("A")
NO_ACES = Duty(pack(joker=True) - ACES, "ace_led", "An ace may not be led.")


def with_rule(game, **hooks):
    """The game with these hooks of its trick rules, each given the usual answer first."""

    def method(name):
        usual = getattr(game.trick_rules, name)
        return lambda self, *arguments: hooks[name](usual(self, *arguments), *arguments)

    tricks = type("HouseTricks", (game.trick_rules,), {name: method(name) for name in hooks})
    return type("HouseGame", (game,), {"trick_rules": tricks})


def no_ace_leads(usual, number, played):
    return (*usual, NO_ACES)


def first_ten_wins(usual, number, cards, suit):
    return next((place for place, card in enumerate(cards) if card.rank == 10), usual)


def worth_of(**cards):
    return lambda usual, table, card: cards.get(str(card), usual)


def bot_plays(state):
    return str(bots.basic()(state.view(state.turn)))
