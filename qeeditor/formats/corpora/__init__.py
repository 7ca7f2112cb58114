"""Labelled corpora. A format's `write` returns text, and its `read` returns `Example`s."""
