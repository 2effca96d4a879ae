"""What rules are written with: random numbers, packs, piles, turn order and manners."""
