"""All that a release promises to programs, as text: names, signatures and the commands' flags.

After adding to the API, write the file again. Its diff may only add, or widen a signature:

    python -m tests.api
"""

import argparse
import enum
import functools
import importlib
import inspect
import re
from pathlib import Path
from pkgutil import iter_modules

import attrs

from trickengine import cli, games

PINNED = Path(__file__).with_name("public.txt")
PACKAGES = [
    "trickengine",
    "trickengine.cards",
    "trickengine.engine",
    "trickengine.primitives",
    *(f"trickengine.games.{game.name}" for game in iter_modules(games.__path__) if game.ispkg),
    "trickengine.kit",
    "trickengine.wire",
    "trickengine.records",
    "trickengine.render",
    "trickengine.bots",
    "trickengine.analysis",
    "trickengine.learning",
    "trickengine.testing",
    "trickengine.cli",
]
# Programs are handed these, and never call the class.
NOT_CONSTRUCTED = {"Bot", "GameMachine", "Journal", "Rules", "State", "StoredGame", "Table", "View"}


def exports():
    """Each public name, with its package and its value."""
    for package in PACKAGES:
        module = importlib.import_module(package)
        for name in module.__all__:
            yield package, name, getattr(module, name)


def listing():
    lines, homes = [], {}
    for package, name, value in exports():
        path = f"{package}.{name}"
        if homes.setdefault(id(value), path) != path:
            lines.append(f"{path} is {homes[id(value)]}")
        elif is_borrowed(value):
            lines.append(path)
        elif is_class(value):
            lines += [path + _heading(value), *(f"    {line}" for line in _members(value))]
        else:
            lines.append(
                path + (signature_of(value) if inspect.isfunction(inspect.unwrap(value)) else "")
            )
    return "\n".join([*lines, *_commands()]) + "\n"


def is_borrowed(value):
    """Whether it comes from attrs, whose signatures are not ours to pin."""
    return getattr(value, "__module__", "").startswith("attr")


def is_class(value):
    return isinstance(value, type) and not hasattr(value, "__origin__")


def _heading(cls):
    return signature_of(cls) + "".join(f" < {base.__name__}" for base in public_bases(cls))


@functools.cache
def _exported_classes():
    return {value for _, _, value in exports() if is_class(value)}


def _is_hidden(cls):
    return cls.__module__.startswith("trickengine") and cls not in _exported_classes()


def public_bases(cls):
    """A class's bases, with its own bases in the place of one that is not exported."""
    bases = []
    for base in cls.__bases__:
        if base.__name__ not in ("object", "Generic"):
            bases += public_bases(base) if _is_hidden(base) else [base]
    return list(dict.fromkeys(bases))


def own_members(cls):
    """The public members that a class adds to its public bases, but for its signature's fields."""
    fields = (
        attrs.fields_dict(cls) if attrs.has(cls) and cls.__name__ not in NOT_CONSTRUCTED else ()
    )
    inherited = {each for base in public_bases(cls) for each in base.__mro__}
    known = {name for base in inherited for name in vars(base)}
    parts = [vars(each) for each in cls.__mro__ if _is_hidden(each) and each not in inherited]
    members = {name: member for part in parts for name, member in part.items() if name not in known}
    members |= {**vars(cls), **getattr(cls, "__members__", {})}
    return [
        (name, member)
        for name, member in sorted(members.items())
        if name[0] != "_" and name not in fields and not _is_internal(cls, name)
    ]


def _is_internal(cls, name):
    """Whether it says so, or one that it overrides. Attributes have a comment above them."""
    members = [vars(owner)[name] for owner in cls.__mro__ if name in vars(owner)]
    if members and inspect.ismemberdescriptor(members[0]):
        source = inspect.getsource(inspect.getmodule(cls))
        return bool(re.search(rf"# Internal: .*\n( +self\..*\n)*? +self\.{name}\b", source))
    return any((member.__doc__ or "").startswith("Internal: ") for member in members)


def is_stable_word(member):
    """Whether it is a name, a verb or a code. A sentence may improve, so it is not promised."""
    return isinstance(member, str) and not member.endswith(".")


def _members(cls):
    for name, member in own_members(cls):
        function = getattr(member, "__func__", member)
        if inspect.isfunction(function):
            yield name + signature_of(function)
        else:
            yield f"{name} = {member!r}" if is_stable_word(member) else name


def is_built(cls):
    """Whether programs call the class, through an ``__init__`` of ours."""
    is_called = cls.__name__ not in NOT_CONSTRUCTED and not issubclass(cls, enum.Enum)
    return is_called and inspect.isfunction(cls.__init__)


def public_parameters(function):
    parameters = list(inspect.signature(function).parameters.values())
    if "." in function.__qualname__ and parameters[0].name in ("self", "cls"):
        del parameters[0]
    return [parameter for parameter in parameters if not parameter.name.startswith("_")]


def signature_of(function):
    """The names, kinds and defaults, if it is to be called. The tests in ``typing`` hold types."""
    if is_class(function):
        return signature_of(function.__init__) if is_built(function) else ""
    parameters = [each.replace(annotation=each.empty) for each in public_parameters(function)]
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...")


def command_parser(command):
    parser = argparse.ArgumentParser(add_help=False)
    importlib.import_module(f"trickengine.cli.{command}").add_arguments(parser)
    return parser


def _commands():
    for command in cli._COMMANDS:
        yield f"$ trickengine {command}"
        for action in command_parser(command)._actions:
            words = [*action.option_strings, action.metavar, "..." * (action.nargs == "+")]
            default = f" = {action.default}" if action.default else ""
            yield f"    {' '.join(filter(None, words))}{default}"
