"""The training recipes, one TOML file for each game."""
