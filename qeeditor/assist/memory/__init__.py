"""The translation memory: all that was confirmed for a client, and imported TMX files."""
