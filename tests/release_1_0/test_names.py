"""Every name, member, signature and flag of releases 1.0 and 1.1 is still there."""

import ast
import importlib
import inspect
import re
from pathlib import Path

import attrs
import pytest

from tests.api.listing import command_parser

LISTS = sorted(Path(__file__).parent.parent.glob("release_*/frozen/public.txt"))
TEXT = "".join(path.read_text(encoding="utf-8") for path in LISTS)
ENTRIES = [entry.splitlines() for entry in dict.fromkeys(re.split(r"\n(?=\S)", TEXT))]
NAMES = [entry for entry in ENTRIES if not entry[0].startswith("$")]
COMMANDS = [entry for entry in ENTRIES if entry[0].startswith("$")]
LINE = re.compile(r" *([\w.]+)(\(.*\))?(?: = (.*)| is (.*)|((?: < \w+)*))")
Parameter = inspect.Parameter
# The changelog has an upgrade step for each of these.
CHANGED = {("trickengine.games.hearts.Hearts", "players")}
NEW_DEFAULTS = {("$ trickengine vectors", "--count"): "1000"}


def exported(path):
    package, _, name = path.rpartition(".")
    module = importlib.import_module(package)
    assert name in module.__all__
    return getattr(module, name)


def signature_of(text):
    return inspect.signature(eval(f"lambda {text[1:-1]}: 0", {"NOTHING": attrs.NOTHING}))


def breaks(old, new):
    """The parameters for which a call that fitted ``old`` fails, or means something else."""
    now = list(new.parameters.values())
    for position, was in enumerate(old.parameters.values()):
        same = new.parameters.get(was.name)
        if was.kind is Parameter.KEYWORD_ONLY:
            fits = same is not None and same.kind in (was.kind, Parameter.POSITIONAL_OR_KEYWORD)
        else:
            fits = same is not None and same.kind is was.kind and now.index(same) == position
        if not fits or (was.default is not was.empty and repr(was.default) != repr(same.default)):
            yield was.name
    for added in now:
        is_starred = added.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
        if added.name not in old.parameters and added.default is added.empty and not is_starred:
            yield added.name


def assert_takes(function, text):
    assert callable(function)
    # What is compiled has no signature to read. The plain build checks the same source.
    if inspect.isfunction(function) or inspect.ismethod(function):
        parameters = list(inspect.signature(function).parameters.values())
        # The lists leave out what is private.
        public = [each for each in parameters if each.name != "self" and each.name[0] != "_"]
        new = inspect.Signature(public)
        assert not list(breaks(signature_of(text), new)), f"{function}: {text} became {new}"


@pytest.mark.parametrize("entry", NAMES, ids=lambda entry: LINE.fullmatch(entry[0])[1])
def test_a_name_keeps_its_signature_bases_and_members(entry):
    path, signature, _, twin, bases = LINE.fullmatch(entry[0]).groups()
    value = exported(path)
    if twin:
        assert value is exported(twin)
    if signature:
        assert_takes(value.__init__ if isinstance(value, type) else value, signature)
    if bases:
        assert set(bases.split(" < ")[1:]) <= {base.__name__ for base in value.__mro__}
    for line in entry[1:]:
        name, signature, constant, _, _ = LINE.fullmatch(line).groups()
        member = getattr(value, name)
        if signature:
            assert_takes(member, signature)
        elif constant and (path, name) not in CHANGED:
            assert member == ast.literal_eval(constant)
        else:
            assert not inspect.isfunction(member), f"{name} was no method."


@pytest.mark.parametrize("entry", COMMANDS, ids=lambda entry: entry[0].split()[-1])
def test_a_command_keeps_its_arguments_and_flags(entry):
    parser = command_parser(entry[0].split()[-1])
    lines = [line.partition(" = ") for line in entry[1:]]
    needed = [usage.split()[0] for usage, _, _ in lines if "--" not in usage]
    defaults = parser.parse_args(needed)
    for usage, _, default in lines:
        first, *rest = usage.split()
        if first.startswith("--"):
            action = parser._option_string_actions[first]
            assert (action.nargs != 0) == bool(rest)
            expected = NEW_DEFAULTS.get((entry[0], first), default)
            assert str(getattr(defaults, action.dest) or "") == expected
        elif rest:
            parser.parse_args([first, *needed])


@pytest.mark.parametrize(
    ("new", "broken"),
    [
        ("(a, b=1, d=0, *, c=2, e=3)", []),
        ("(a=0, b=1, c=2)", []),
        ("(a, d=0, b=1, *, c=2)", ["b"]),
        ("(a, *, b=1, c=2)", ["b"]),
        ("(a, b=2, *, c)", ["b", "c"]),
        ("(x, b=1, *, c=2)", ["a", "x"]),
    ],
)
def test_a_signature_may_only_widen(new, broken):
    assert list(breaks(signature_of("(a, b=1, *, c=2)"), signature_of(new))) == broken
