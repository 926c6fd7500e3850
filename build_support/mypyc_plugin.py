"""A mypy plugin for the compiler alone. The types are checked as usual.

Generic classes are compiled without ``Generic``. With that base, mypyc gives every instance a
``__dict__``, so that anybody could set attributes on a state, and calls to base classes are slow.

A game's trick rules are marked as open to subclasses in plain Python, which a house rule is.

A game's facts and events are built through ``builder_of``, as their own constructors are slow.
"""

from mypy.nodes import (
    ARG_NAMED,
    ARG_POS,
    AssignmentStmt,
    CallExpr,
    ClassDef,
    ImportFrom,
    IndexExpr,
    NameExpr,
)
from mypy.plugin import Plugin
from mypy.server.subexpr import get_subexpressions

# Every compiled class that is generic has one of these decorators, and its own __class_getitem__.
DECORATORS = ("typing.final", "mypy_extensions.mypyc_attr")


class ForTheCompiler(Plugin):
    def get_additional_deps(self, file):
        # This is the one hook that gets a module before its names are looked up.
        if file.fullname.startswith("trickengine.games."):
            open_trick_rules(file)
            build_values_quickly(file)
        return []

    def get_class_decorator_hook_2(self, fullname):
        return forget_generic if fullname in DECORATORS else None


def forget_generic(context):
    context.cls.removed_base_type_exprs.clear()
    return True


def open_trick_rules(file):
    classes = [node for node in file.defs if isinstance(node, ClassDef) and is_trick_rules(node)]
    for cls in classes:
        setting = ([NameExpr("True")], [ARG_NAMED], ["allow_interpreted_subclasses"])
        cls.decorators.append(CallExpr(NameExpr("mypyc_attr"), *setting))
    if classes:
        add_import(file, "trickengine._native", "mypyc_attr", before=classes[0])


def build_values_quickly(file):
    lines = [node for node in file.defs if isinstance(node, ImportFrom)]
    lines = [line for line in lines if line.id.endswith((".facts", ".events"))]
    classes = {name for line in lines for name, _ in line.names if name[0].isupper()}
    calls = [node for node in get_subexpressions(file) if isinstance(node, CallExpr)]
    calls = [c for c in calls if isinstance(c.callee, NameExpr) and c.callee.name in classes]
    last = [node for node in file.defs if isinstance(node, ImportFrom)][-1] if calls else None
    for name in sorted({call.callee.name for call in calls}):
        builder = CallExpr(NameExpr("builder_of"), [NameExpr(name)], [ARG_POS], [None])
        line = AssignmentStmt([NameExpr(f"_new_{name}")], builder)
        for node in (line, *get_subexpressions(line)):
            node.set_line(last)
        file.defs.insert(file.defs.index(last) + 1, line)
    for call in calls:
        call.callee.name = f"_new_{call.callee.name}"
    if calls:
        add_import(file, "trickengine.engine.values.caching", "builder_of", before=lines[0])


def add_import(file, module, name, before):
    line = ImportFrom(module, 0, [(name, None)])
    line.set_line(before)
    file.defs.insert(file.defs.index(before), line)


def is_trick_rules(cls):
    bases = [base.base if isinstance(base, IndexExpr) else base for base in cls.base_type_exprs]
    return any(isinstance(base, NameExpr) and base.name == "TrickRules" for base in bases)


def plugin(version):
    return ForTheCompiler
