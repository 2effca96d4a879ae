"""Trained bots: their networks, levels and files."""
