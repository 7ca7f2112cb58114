"""Pieces of the patterns that find markup in the text of well-formed XML."""

OPAQUE = r"!--.*?-->|!\[CDATA\[.*?\]\]>|\?.*?\?>"
"""After a `<`: the constructs in which another `<` does not start a tag."""
TAG_BODY = r"""(?:[^>"'/]++|"[^"]*+"|'[^']*+')*+"""
