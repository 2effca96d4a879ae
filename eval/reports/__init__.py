"""A tournament's result as files: JSON, CSV and one HTML page."""
