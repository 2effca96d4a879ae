"""Playing bots against each other, and what the results mean."""
