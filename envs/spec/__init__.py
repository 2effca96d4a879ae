"""What a game declares: records, fields, moves, events, options and feature blocks."""
