"""Replacements learned from what the translator changed in the MT."""
