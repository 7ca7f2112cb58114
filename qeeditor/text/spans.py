"""Places in a segment, under the names that every package uses."""

from collections.abc import Sequence

type Span = tuple[int, int]
"""A start and an exclusive end."""
type Words = Sequence[str]
type Link = tuple[int, int]
"""A source word's index, and that of a word that translates it."""
