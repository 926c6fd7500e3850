"""Types as the API page shows them: in public names only, and without their type arguments."""

import ast
import functools
import inspect
import re
import sys
import types
import typing

import typing_extensions

# What a reader passes or gets, where the annotation is a protocol or exists only for type checkers.
PLAINER = {
    "CardOrder": "Ranking",
    "F": "Facts",
    "Game": "Rules",
    "PhaseName": "str",
    "R_co": "Rules",
    "SupportsIndex": "int",
    "TypedRefusal": "IllegalActionError",
}
# Compiled code takes ``object`` and checks it, and overloaded functions take ``Any``.
CARDS = "Iterable[Card | str] | str"
CHECKED_LATER = {
    "Card.card": "Card | int | Rank | str",
    "card": "Card | str",
    "cards": CARDS,
    "game": "type[Rules]",
    "joker": "bool",
    "lowest_rank": "int | Rank | str",
    "other": CARDS,
    "ranks": "int | Rank | str",
    "suit": "str | Suit",
    "text": "str",
}


@functools.cache
def names_in(module):
    """A module's names, with those that it has only for type checkers."""
    names = dict(vars(sys.modules[module]))
    for node in ast.parse(inspect.getsource(sys.modules[module])).body:
        is_for_checkers = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
        for line in node.body if is_for_checkers else ():
            try:
                exec(ast.unparse(line), names)
            except ImportError:
                names |= {each.name: names_in(line.module)[each.name] for each in line.names}
    return names


def type_text(hint, module):
    """An annotation from that module. Unions are sorted, as ``typing`` may not keep their order."""
    choices = set(_choices(hint, module))
    if "str" in choices:
        choices = {each for each in choices if not each.startswith("Literal")}
    # Beside another type, Any only lets a hook be overridden with a narrower one.
    if choices - {"Any", "None"}:
        choices.discard("Any")
    return " | ".join(sorted(choices, key=lambda text: (text == "None", text.lower())))


def parameter_text(owner, parameter, module):
    text = type_text(parameter.annotation, module)
    taken = CHECKED_LATER.get(f"{owner}.{parameter.name}") or CHECKED_LATER.get(parameter.name)
    if taken and text in ("object", "Any"):
        return taken + " | None" * (parameter.default is None)
    return text


def _choices(hint, module):
    hint = getattr(hint, "__forward_arg__", hint)
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if isinstance(hint, str):
        yield from _choices(eval(hint, names_in(module)), module)
    elif origin in (typing.Union, types.UnionType, typing.ClassVar, typing.Final):
        for each in arguments:
            yield from _choices(each, module)
    elif isinstance(hint, typing.TypeVar) and hint.__bound__:
        yield from _choices(hint.__bound__, hint.__module__)
    elif hint is not types.EllipsisType:
        yield _single(hint, origin, arguments, module)


def _single(hint, origin, arguments, module):
    if hint in (None, types.NoneType):
        return "None"
    if hint is ...:
        return "..."
    if isinstance(hint, list):
        return f"[{', '.join(type_text(each, module) for each in hint)}]"
    if origin in (typing.Literal, typing_extensions.Literal):
        return f"Literal[{', '.join(map(repr, arguments))}]"
    if isinstance(hint, typing.ParamSpecArgs | typing.ParamSpecKwargs):
        return "Any"
    base = origin or hint
    name = getattr(base, "__name__", None) or base._name
    if not arguments or base.__module__.startswith(("trickengine", "numpy", "gymnasium")):
        return PLAINER.get(name, name)
    return f"{name}[{', '.join(type_text(each, module) for each in arguments)}]"


def attribute_type(cls, name):
    """An attribute's type, from a class body or from where ``__init__`` sets it, if they say."""
    for owner in cls.__mro__:
        if hint := inspect.get_annotations(owner).get(name) or _set_by_init(owner).get(name):
            return type_text(hint, owner.__module__)
    return ""


@functools.cache
def _set_by_init(cls):
    init = vars(cls).get("__init__")
    if not inspect.isfunction(init) or init.__code__.co_filename.startswith("<"):
        return {}
    hints = {}
    pattern = r"^ +self\.(\w+)(?:: (.+?))? = (.+)$"
    for name, hint, value in re.findall(pattern, inspect.getsource(init), re.MULTILINE):
        hints[name] = init.__annotations__.get(value) if hint in ("", "Final") else hint
    return hints
