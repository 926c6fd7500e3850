"""When a game ends."""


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
