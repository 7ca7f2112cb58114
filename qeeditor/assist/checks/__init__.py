"""Exact checks: faults that rules can prove, as opposed to what the model suspects."""
