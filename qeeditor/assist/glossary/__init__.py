"""The client's terms: reading them, keeping them, and finding them in text."""
