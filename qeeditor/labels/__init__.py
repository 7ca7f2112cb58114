"""What a post-edit says of its MT: edits, tags, phrase labels, and metrics to compare tags by."""
