"""The page, styles and script that ship with the package."""

import functools
from importlib.resources import files


@functools.cache
def asset(name: str) -> str:
    """The text of a file in ``assets``."""
    return files("trickengine.render").joinpath("assets").joinpath(name).read_text("utf-8")
