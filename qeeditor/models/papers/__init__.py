"""The pipeline's parts as Logacheva and Specia 2015 built them, and a word scorer without an encoder."""
