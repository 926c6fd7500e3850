"""The kit's law of secrets covers prompts, labels and the details of errors."""

from random import Random

import pytest

from tests.testing.plugins import Tiny, TinyFacts
from trickengine import IllegalActionError
from trickengine.engine import Prompt
from trickengine.testing.laws.secrecy import secrets_are_kept
from trickengine.testing.laws.trials import Breach, Trial

BOTTOM_CARDS = {}


class NotesTheBottomCard(Tiny):
    """It keeps a secret on the side, as the hooks that word things get only a view."""

    def open_hand(self, table):
        facts = TinyFacts()
        BOTTOM_CARDS[id(facts)] = table.undealt[-1], facts
        return super().open_hand(table.with_facts(facts))


class LeaksThroughAPrompt(NotesTheBottomCard):
    def prompt_for(self, view):
        return Prompt("take", f"Take, but not {BOTTOM_CARDS[id(view.facts)][0]}")


class LeaksThroughALabel(NotesTheBottomCard):
    def label_for(self, view, action):
        return f"{action}, but not {BOTTOM_CARDS[id(view.facts)][0]}"


class LeaksThroughDetails(Tiny):
    def refusal(self, table, action):
        return IllegalActionError("not_allowed", "You may not.", {"bottom": table.undealt[-1]})


def check(game):
    secrets_are_kept(Trial(game().new_game(seed=1).deal(), Random(1), True, None))


@pytest.mark.parametrize(
    ("game", "place"),
    [
        (LeaksThroughAPrompt, r"\.prompt\.text is"),
        (LeaksThroughALabel, r"\.labels\[0\] is"),
        (LeaksThroughDetails, "bottom"),
    ],
)
def test_a_leak_is_found(game, place):
    with pytest.raises(Breach, match=place):
        check(game)


def test_a_secret_that_is_kept_passes():
    check(NotesTheBottomCard)
