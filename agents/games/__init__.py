"""Each game's rule-based bots, and what else its bots need of their own."""
