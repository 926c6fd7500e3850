"""Games as arrays of numbers, and as PettingZoo environments. It needs the extra ``learning``."""

try:
    from trickengine.learning.encoder import Encoder
    from trickengine.learning.environment import Environment, env
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f"{__name__} needs NumPy and PettingZoo: pip install 'trickengine[learning]'",
        name=error.name,
    ) from None

__all__ = ["Encoder", "Environment", "env"]
