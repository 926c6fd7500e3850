"""Freeze the whole testing kit, for an app that imports it."""

from PyInstaller.utils.hooks import collect_submodules

hiddenimports = [*collect_submodules("trickengine.testing"), "trickengine.cli.vectors"]
