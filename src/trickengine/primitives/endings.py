"""When a game ends."""

from typing import Any

from trickengine.engine import Rules


class TargetOrHands:
    """Ends a game when a score reaches ``target``, or after so many scored ``hands``.

    List it before ``Rules`` among a game's bases, and give the game either or both as options.
    With neither set, the game is open-ended.
    """

    __slots__ = ()
    target: int | None = None
    hands: int | None = None

    @property
    def is_open_ended(self) -> bool:
        return self.target is None and self.hands is None

    def is_over(self, scores: tuple[int, ...], hands_scored: int) -> bool:
        if self.hands is not None and hands_scored >= self.hands:
            return True
        return self.target is not None and max(scores) >= self.target

    def end_in_brief(self) -> str:
        game: Any = type(self)
        if (game.is_over, game.is_over_with) != (TargetOrHands.is_over, Rules.is_over_with):
            return ""
        limits = [f"when a score reaches {self.target}"] * (self.target is not None)
        limits += [f"after {self.hands} scored hand{'s' * (self.hands != 1)}"] * bool(self.hands)
        ending = f"The game ends {', or '.join(limits) or 'when the players choose'}."
        if game.winners_for is not Rules.winners_for:
            return ending
        return f"{ending} The {'lowest' if game.lowest_score_wins else 'highest'} score wins."
