"""Adapters from the engine to PettingZoo, Gymnasium and batches of arrays."""
