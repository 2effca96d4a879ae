"""Bots that users write."""
