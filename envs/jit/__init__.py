"""Compiling rules, and the cache of their machine code."""
