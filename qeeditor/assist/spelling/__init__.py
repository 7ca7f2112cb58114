"""Spelling, with the Hunspell dictionaries that the user has."""
