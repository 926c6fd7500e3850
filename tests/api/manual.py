"""The manual's API page, made from the docstrings so that it reads as plain Markdown."""

import enum
import importlib
import inspect
import re
import textwrap
from functools import cached_property
from itertools import groupby

import attrs

from tests.api.annotations import attribute_type, parameter_text, type_text
from tests.api.listing import (
    PACKAGES,
    exports,
    is_borrowed,
    is_built,
    is_class,
    is_stable_word,
    own_members,
    public_bases,
    public_parameters,
)
from tests.helpers import ROOT
from trickengine.engine import Action, Event

PAGE = ROOT / "docs" / "api.md"
WIDTH = 100
OPENING = """\
# API

Public means listed on this page.

- Seats are the integers from 0, in the order of play.
- A class lists only what it adds to its bases, or explains anew. Do not subclass a **final** one.
- A function that shows no result returns `None`. A default of `...` stands for an omitted argument.
- Type arguments are not shown, so `Action`, `Event`, `Facts` and `Rules` stand for a game's own.
  Each game exports its exact types, such as `EuchreState`, `EuchreView`, `EuchreAction` and
  `EuchreEvent`. The last two are unions, so mypy can check a `match` over them for a missing case.
  `CommonEvent[Action, Facts]` is the union of the engine's own events.
"""


def page():
    links = [f"[{each.rpartition('.')[2]}](#{each.replace('.', '')})" for each in PACKAGES]
    parts, homes = [OPENING, f"Packages: {', '.join(links)}.\n"], {}
    for package, names in groupby(exports(), key=lambda each: each[0]):
        parts += [f"## {package}\n", _prose(importlib.import_module(package).__doc__) + "\n"]
        entries, others, brief = [], [], {"Actions": [], "Events": []}
        for _, name, value in names:
            if homes.setdefault(id(value), package) != package or is_borrowed(value):
                others.append(f"`{name}`")
            elif is_class(value) and _is_plain_data(value):
                brief["Actions" if issubclass(value, Action) else "Events"].append(_line(value))
            elif is_class(value):
                entries.append(_class(name, value))
            elif inspect.isfunction(inspect.unwrap(value)):
                entries.append(_entry(name, _call(name, value), _prose(value.__doc__)))
            else:
                others.append(f"`{name}`")
        parts += [f"Also here: {', '.join(others)}.\n"] * bool(others) + entries
        parts += [f"### {title}\n\n{''.join(lines)}" for title, lines in brief.items() if lines]
    return "\n".join(parts)


def _entry(name, call, doc):
    if len(call) > WIDTH:
        # Lines break only between parameters. The manual's tests would run a ``python`` block.
        glued = re.sub(r"(?<!,) | (?!\*|\w+(:| =))", "\0", call)
        lines = textwrap.wrap(glued, WIDTH, subsequent_indent="    ", break_long_words=False)
        shown = "```py\n" + "\n".join(lines).replace("\0", " ") + "\n```\n\n"
    else:
        shown = f"`{call}`\n\n" * bool(call)
    return f"### {name}\n\n{shown}{doc}".rstrip() + "\n"


def _is_plain_data(cls):
    """Whether it is an action or an event that one line can describe."""
    attributes, members = _members(cls)
    has_word = isinstance(getattr(cls, "verb", None) or getattr(cls, "kind", None), str)
    is_short = not members and len(attributes) <= 2
    return issubclass(cls, Action | Event) and has_word and is_short


def _line(cls):
    bases = [f"a `{base.__name__}`" for base in public_bases(cls) if base not in (Action, Event)]
    call = _call(cls.__name__, cls) or f"{cls.__name__}()"
    about = ", ".join([f"`{call}`", *["**final**"] * _is_final(cls), *bases, *_members(cls)[0]])
    return f"- {about}: {_in_one_line(cls.__doc__)}\n"


def _class(name, cls):
    bases = " and ".join(f"`{base.__name__}`" for base in public_bases(cls))
    attributes, members = _members(cls)
    doc = "**Final.** " * _is_final(cls) + f"Derives from {bases}. " * bool(bases)
    doc += _prose(vars(cls).get("__doc__"))
    doc += f"\n\nAttributes: {', '.join(attributes)}." * bool(attributes)
    return _entry(name, _call(name, cls), doc) + "\n" * bool(members) + "".join(members)


def _is_final(cls):
    # Before Python 3.11, ``final`` leaves no mark on a class.
    return issubclass(cls, enum.Enum) or "@final" in inspect.getsource(cls).partition("class ")[0]


def _members(cls):
    """A class's attributes, and a line for each of its methods and properties."""
    attributes, members = [], []
    for name, value in own_members(cls):
        is_property = isinstance(value, property | cached_property)
        function = getattr(value, "__func__", None) or getattr(value, "fget", None)
        function = function or getattr(value, "func", value)
        is_new = not any(hasattr(base, name) for base in public_bases(cls))
        if is_stable_word(value):
            attributes.append(f"`{name} = {value!r}`")
        elif not inspect.isfunction(function):
            attributes += [_attribute(cls, name, value)] * is_new
        elif (doc := _in_one_line(function.__doc__)) or is_new:
            call = f"{name}: {_result(function)}" if is_property else _call(name, function)
            kind = " (on the class)" * isinstance(value, classmethod | staticmethod)
            members.append(f"- `{call}`{kind}{': ' * bool(doc)}{doc}\n")
    return attributes, members


def _attribute(cls, name, value):
    hint = "" if isinstance(value, enum.Enum) else attribute_type(cls, name)
    has_default = type(value) in (bool, int)
    return f"`{name}{': ' * bool(hint)}{hint}{f' = {value!r}' * has_default}`"


def _call(name, value):
    """How a function or a class is called. For a class that takes nothing, it is empty."""
    if is_class(value) and not is_built(value):
        return ""
    function = value.__init__ if is_class(value) else inspect.unwrap(value)
    parameters = [
        each.replace(annotation=_parameter_type(value, function, each), default=_default(each))
        for each in public_parameters(function)
    ]
    if is_class(value) and not parameters:
        return ""
    result = _result(function)
    return f"{name}{inspect.Signature(parameters)}" + f" -> {result}" * (result != "None")


class _Text(str):
    """What a signature shows without quotes."""

    __repr__ = str.__str__


def _parameter_type(owner, function, parameter):
    if parameter.annotation is parameter.empty:
        hint = attribute_type(owner, parameter.name) if is_class(owner) else ""
    else:
        hint = parameter_text(owner.__name__, parameter, _home(owner, function, parameter.name))
    return _Text(hint) if hint else parameter.empty


def _home(owner, function, name):
    """The module in which a parameter's type was written: attrs copies those of a base's fields."""
    if is_class(owner) and attrs.has(owner):
        for cls in owner.__mro__:
            if name in inspect.get_annotations(cls):
                return cls.__module__
    return function.__module__


def _default(parameter):
    return _Text("...") if parameter.default in (..., attrs.NOTHING) else parameter.default


def _result(function):
    return type_text(function.__annotations__.get("return"), function.__module__)


def _in_one_line(doc):
    return " ".join(_prose(doc).split())


def _prose(doc):
    """A docstring as Markdown, without its examples."""
    paragraphs = re.split(r"\n\s*\n", inspect.cleandoc(doc or ""))
    return "\n\n".join(each for each in paragraphs if ">>>" not in each).replace("``", "`")
