"""The games, the engine that steps them and the adapters. Nothing here imports torch."""
