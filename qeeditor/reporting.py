"""How long work tells its caller how far it is."""

from collections.abc import Callable

type Report = Callable[[str, float], object]
"""Takes the name of the current step, and the share of the work that is done."""
