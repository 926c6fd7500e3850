"""A mypy plugin for the compiler alone. The types are checked as usual.

Generic classes are compiled without ``Generic``. With that base, mypyc gives every instance a
``__dict__``, so that anybody could set attributes on a state, and calls to base classes are slow.

A game's trick rules are marked as open to subclasses in plain Python, which a house rule is.
"""

from mypy.nodes import ARG_NAMED, CallExpr, ClassDef, ImportFrom, IndexExpr, NameExpr
from mypy.plugin import Plugin

# Every compiled class that is generic has one of these decorators, and its own __class_getitem__.
DECORATORS = ("typing.final", "mypy_extensions.mypyc_attr")


class ForTheCompiler(Plugin):
    def get_additional_deps(self, file):
        # This is the one hook that gets a module before its names are looked up.
        if file.fullname.startswith("trickengine.games."):
            open_trick_rules(file)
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
        line = ImportFrom("trickengine._native", 0, [("mypyc_attr", None)])
        line.set_line(classes[0])
        file.defs.insert(file.defs.index(classes[0]), line)


def is_trick_rules(cls):
    bases = [base.base if isinstance(base, IndexExpr) else base for base in cls.base_type_exprs]
    return any(isinstance(base, NameExpr) and base.name == "TrickRules" for base in bases)


def plugin(version):
    return ForTheCompiler
