"""Contract rummy: the one engine of Liverpool, Remi and Kort og lang."""
