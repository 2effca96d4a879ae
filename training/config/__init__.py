"""What a run is to do: the schema, the recipes and how they combine."""
