"""Freeze the modules that are imported lazily, the data files, and the installed plugins."""

from PyInstaller.utils.hooks import collect_data_files, collect_entry_point, collect_submodules

# The testing kit would bring Hypothesis into every app, so it has a hook of its own.
LEFT_OUT = ("trickengine.testing", "trickengine._pyinstaller")

datas, hiddenimports = collect_entry_point("trickengine.games")
datas += collect_data_files("trickengine")
hiddenimports += collect_submodules("trickengine", lambda name: not name.startswith(LEFT_OUT))
