"""The pipeline's parts as the papers built them, and a word scorer that needs no encoder."""
