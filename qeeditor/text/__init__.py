"""Tokens as offsets into untouched text, inline tags, and languages."""
