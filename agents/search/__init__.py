"""Improve any bot at play time, by playing out its moves on redeals of what the seat cannot see."""
