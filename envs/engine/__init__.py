"""Batches of games, their kernels, variants and the registry."""
