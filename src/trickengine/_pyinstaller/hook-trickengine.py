"""Freeze the modules that are imported lazily, the data files, and the installed plugins."""

from PyInstaller.utils.hooks import collect_data_files, collect_entry_point, collect_submodules

# These would bring Hypothesis and NumPy into every app, so each has a hook of its own.
LEFT_OUT = (
    "trickengine.learning",
    "trickengine.testing",
    "trickengine.cli.vectors",
    "trickengine._pyinstaller",
)

datas, hiddenimports = collect_entry_point("trickengine.games")
datas += collect_data_files("trickengine")
hiddenimports += collect_submodules("trickengine", lambda name: not name.startswith(LEFT_OUT))
