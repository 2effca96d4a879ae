"""Saved games. A record holds what each seat saw and did, so replaying it needs neither the dice nor the rules."""
