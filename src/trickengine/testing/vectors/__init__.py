"""Test cases for an engine in any language, as docs/vectors.md specifies them."""
