"""Search: trying moves on redeals of the unseen cards."""
