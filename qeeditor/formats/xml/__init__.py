"""What the XML formats share: a tree to read from, and splices into the original to write with."""
