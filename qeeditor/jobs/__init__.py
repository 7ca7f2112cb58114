"""The store of the translator's work, and the operations on it."""
