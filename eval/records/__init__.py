"""Saved games. A record holds what each seat saw and did, so replaying it needs neither the rng nor the rules."""
