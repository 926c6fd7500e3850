"""What lets the hot modules run both as plain Python and compiled by mypyc."""

import sys
from types import FunctionType
from typing import TYPE_CHECKING

__all__ = ["is_compiled", "keep_docs", "let_python_run", "mypyc_attr"]

if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
else:

    def mypyc_attr(**_settings):
        """Only the compiler reads this decorator, so it needs no run-time dependency."""
        return lambda cls: cls


def let_python_run() -> None:
    """Call this every few milliseconds from a long loop in compiled code.

    Signal handlers and other threads run only while Python interprets something, such as this.
    """


def is_compiled(cls: type) -> bool:
    """Whether a class comes from an extension module."""
    return not any(isinstance(member, FunctionType) for member in vars(cls).values())


class _DocsFromSource:
    """A ``__doc__`` that is read on demand from the source beside the extension module."""

    def __init__(self, cls: type) -> None:
        self._cls = cls

    def __get__(self, instance: object, owner: type) -> str | None:
        import ast
        import textwrap
        from pathlib import Path

        module = self._cls.__module__
        source = Path(sys.modules[module].__file__ or "").with_name(f"{module.split('.')[-1]}.py")
        try:
            tree = ast.parse(source.read_text(encoding="utf-8"))
        except OSError:
            return None
        node = next(
            n for n in tree.body if isinstance(n, ast.ClassDef) and n.name == self._cls.__name__
        )
        parts = [ast.get_docstring(node) or ""]
        for member in node.body:
            if isinstance(member, ast.FunctionDef) and not member.name.startswith("_"):
                text = textwrap.indent(ast.get_docstring(member) or "", "    ")
                parts.append(f"{member.name}\n{text}".rstrip())
        return "\n\n".join(parts)


def keep_docs(*classes: object) -> None:
    """Keep ``help()`` useful on the compiled ones among these, which lose their docstrings."""
    for cls in classes:
        if isinstance(cls, type) and is_compiled(cls):
            cls.__doc__ = _DocsFromSource(cls)  # type: ignore[assignment]
