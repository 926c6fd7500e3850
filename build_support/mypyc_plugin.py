"""A mypy plugin for the compiler alone: generic classes are compiled without ``Generic``.

With that base, mypyc gives every instance a ``__dict__``, so that anybody could set attributes on
a state, and it calls base classes the slow way. The types are checked as usual.
"""

from mypy.plugin import Plugin

# Every compiled class that is generic has one of these decorators, and its own __class_getitem__.
DECORATORS = ("typing.final", "mypy_extensions.mypyc_attr")


class WithoutGeneric(Plugin):
    def get_class_decorator_hook_2(self, fullname):
        return forget_generic if fullname in DECORATORS else None


def forget_generic(context):
    context.cls.removed_base_type_exprs.clear()
    return True


def plugin(version):
    return WithoutGeneric
