"""All that a release promises to programs, as text: names, signatures and the commands' flags.

After adding to the API, write the file again. Its diff may only add, or widen a signature:

    python -m tests.api
"""

import argparse
import enum
import importlib
import inspect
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
    public = [base.__name__ for base in cls.__bases__ if base.__name__ not in ("object", "Generic")]
    return signature_of(cls) + "".join(f" < {name}" for name in public)


def own_members(cls):
    """The public members that a class defines, but for the fields in its signature."""
    fields = (
        attrs.fields_dict(cls) if attrs.has(cls) and cls.__name__ not in NOT_CONSTRUCTED else ()
    )
    members = sorted({**vars(cls), **getattr(cls, "__members__", {})}.items())
    return [
        (name, member)
        for name, member in members
        if name[0] != "_" and name not in fields and not _is_internal(member)
    ]


def _is_internal(member):
    return (member.__doc__ or "").startswith("Internal: ")


def _members(cls):
    for name, member in own_members(cls):
        function = getattr(member, "__func__", member)
        if inspect.isfunction(function):
            yield name + signature_of(function)
        else:
            yield f"{name} = {member!r}" if isinstance(member, str) else name


def signature_of(function):
    """The names, kinds and defaults, if it is to be called. The tests in ``typing`` hold types."""
    if is_class(function):
        is_built = function.__name__ not in NOT_CONSTRUCTED and not issubclass(function, enum.Enum)
        has_own = is_built and inspect.isfunction(function.__init__)
        return signature_of(function.__init__) if has_own else ""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for name, parameter in inspect.signature(function).parameters.items()
        if not name.startswith("_")
    ]
    if "." in function.__qualname__ and parameters[0].name in ("self", "cls"):
        del parameters[0]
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
