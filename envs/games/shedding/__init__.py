"""What Uno and its relatives share: follow the top card or draw, and be first out."""
