"""Personal models: what is learned from one translator’s work, on top of the frozen encoder."""
