"""Bots: rule-based, trained and a user's own, and the files that trained ones travel in."""
