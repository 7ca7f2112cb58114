"""A desktop assistant for post-editing machine translation."""
