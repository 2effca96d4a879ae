"""A bot's decisions as a Parquet file."""
