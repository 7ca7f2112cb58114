"""The daily kit: memory, glossary, checks, spelling, suggestions, search and the summary."""
