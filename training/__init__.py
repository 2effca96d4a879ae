"""Self-play training. This is the only layer that imports torch."""
