"""The rules in brief: a game's own paragraphs, or else only what it has declared."""

from __future__ import annotations

from typing import TYPE_CHECKING

from trickengine.engine.errors import listed
from trickengine.engine.hand.deals import hand_sizes

if TYPE_CHECKING:
    from trickengine.engine.game.rules import Rules


def whole_brief(rules: Rules) -> str:
    """The paragraphs on a hand and on the end of the game, with a warning if they may be stale."""
    told, ending = rules.rules_in_brief(), rules.end_in_brief()
    paragraphs = [*told, ending, _variant(type(rules))] if told else _declared(rules, ending)
    return "\n\n".join(" ".join(each.split()) for each in paragraphs if each)


def _variant(game: type[Rules]) -> str:
    """A subclass inherits the words, but may have changed any rule that they tell."""
    author = next(cls for cls in game.__mro__ if "rules_in_brief" in vars(cls))
    named = [cls for cls in game.__mro__ if issubclass(cls, author) and "name" in vars(cls)]
    if game is author or named[-1:] == [game]:
        return ""
    return "This is a variant. Any rules of its own are not told here, and come before these."


def _declared(rules: Rules, ending: str) -> list[str]:
    sizes = hand_sizes(rules, 0, rules.players - 1)
    dealt = f"{sizes[0]} each" if len(set(sizes)) == 1 else f"hands of {listed(sizes, 'and')}"
    table = f"{rules.players} play with {len(rules.pack)} cards, and are first dealt {dealt}."
    teams = [side for side in rules.sides or () if len(side) > 1]
    partners = [f"Seats {listed(side, 'and')} play together." for side in teams]
    penalties = ["Points are penalties."] * rules.lowest_score_wins
    settings = [
        f"{option.name}={getattr(rules, option.name)} ({option.description})"
        for option in rules.options()
        if option.description
    ]
    return [
        " ".join([table, *partners, *penalties]),
        ending,
        f"Options: {'; '.join(settings)}." if settings else "",
        "The game gives no further account of its rules. A wrong move is told the rule against it.",
    ]
