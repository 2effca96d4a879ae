"""Errors, settings and files. Nothing here knows of cards."""
