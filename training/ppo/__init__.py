"""Our own learner: masked PPO."""
