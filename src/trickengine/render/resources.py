"""The pages, styles and scripts that ship with the package."""

import functools
from importlib.resources import files


@functools.cache
def asset(name: str) -> str:
    """The text of a file in ``assets``."""
    return files("trickengine.render").joinpath("assets").joinpath(name).read_text("utf-8")


def code(*names: str) -> str:
    """Styles or scripts, joined and without indentation. They are ASCII, to suit any encoding."""
    text = "".join(map(asset, names)).encode("ascii").decode()
    return "".join(f"{line.strip()}\n" for line in text.splitlines() if line)
