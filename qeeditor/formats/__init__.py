"""Clients' files in, the same files out. `registry` opens them; `document` says what they hold."""
