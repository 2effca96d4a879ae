"""What the bots of Uno, Glass and Vri åtter share."""
