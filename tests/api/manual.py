"""The manual's API page, made from the docstrings so that it reads as plain Markdown."""

import importlib
import inspect
import re
from itertools import groupby

from tests.api.listing import exports, is_borrowed, is_class, own_members, signature_of
from tests.helpers import ROOT

PAGE = ROOT / "docs" / "api.md"
OPENING = """\
# API

Public means listed on this page. Seats are the integers from 0, clockwise. The package is typed, so
your editor has the types. A class lists only what it adds to its bases, or explains anew.

Each game also exports types for its own states, views, actions and events, such as `EuchreState`,
`EuchreView`, `EuchreAction` and `EuchreEvent`. The last two are unions, so mypy can check a `match`
over them for a missing case. `CommonEvent[Action, Facts]` is the union of the engine's own events.
"""


def page():
    parts, homes = [OPENING], {}
    for package, names in groupby(exports(), key=lambda each: each[0]):
        parts += [f"## {package}\n", _prose(importlib.import_module(package).__doc__) + "\n"]
        entries, others = [], []
        for _, name, value in names:
            if homes.setdefault(id(value), package) != package or is_borrowed(value):
                others.append(f"`{name}`")
            elif is_class(value):
                entries.append(_class(name, value))
            elif inspect.isfunction(inspect.unwrap(value)):
                entries.append(_entry(name, signature_of(value), value.__doc__))
            else:
                others.append(f"`{name}`")
        parts += [f"Also here: {', '.join(others)}.\n"] * bool(others) + entries
    return "\n".join(parts)


def _entry(name, signature, doc):
    call = f"`{name}{signature}`\n\n" * bool(signature)
    return f"### {name}\n\n{call}{_prose(doc)}".rstrip() + "\n"


def _class(name, cls):
    bases = [f"`{base.__name__}`" for base in cls.__bases__ if base.__module__ != "typing"]
    kind = f"Derives from {' and '.join(bases)}. " * (bases not in ([], ["`object`"]))
    attributes, members = [], []
    for member, value in own_members(cls):
        function = getattr(value, "__func__", value)
        is_new = not any(hasattr(base, member) for base in cls.__bases__)
        if isinstance(value, str):
            attributes.append(f"`{member} = {value!r}`")
        elif not (inspect.isfunction(function) or isinstance(value, property)):
            attributes += [f"`{member}`"] * is_new
        elif (doc := " ".join(_prose(function.__doc__).split())) or is_new:
            call = signature_of(function) if inspect.isfunction(function) else ""
            members.append(f"- `{member}{call}`{': ' * bool(doc)}{doc}\n")
    doc = kind + _prose(vars(cls).get("__doc__"))
    doc += f"\n\nAttributes: {', '.join(attributes)}." * bool(attributes)
    return _entry(name, signature_of(cls), doc) + "\n" * bool(members) + "".join(members)


def _prose(doc):
    """A docstring as Markdown, without its examples."""
    paragraphs = re.split(r"\n\s*\n", inspect.cleandoc(doc or ""))
    return "\n\n".join(each for each in paragraphs if ">>>" not in each).replace("``", "`")
