"""The games that the learner plays, and whom it meets."""
