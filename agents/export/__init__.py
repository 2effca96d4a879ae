"""The files of an exported folder, and its check."""
