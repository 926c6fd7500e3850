"""Freeze the modules of the learning package that only compiled code imports."""

from PyInstaller.utils.hooks import collect_submodules

hiddenimports = collect_submodules("trickengine.learning")
