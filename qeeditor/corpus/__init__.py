"""What is learned from plain text: word alignment, n-gram models, vectors, phrase tables."""
