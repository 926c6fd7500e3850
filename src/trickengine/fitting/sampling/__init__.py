"""Uniform deals that fit what a seat has seen, for ``view.sample`` and the search."""
