"""Sphinx settings for the manual."""

import trickengine

project = "trickengine"
release = trickengine.__version__
extensions = ["myst_parser"]
exclude_patterns = ["_build", "examples"]
html_theme = "furo"
html_show_copyright = False
myst_heading_anchors = 3
