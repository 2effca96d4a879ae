"""Stable-Baselines3: its learner, its policies and its VecEnv."""
