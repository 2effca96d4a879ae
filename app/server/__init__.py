"""The HTTP API, and in `page/` the browser table that uses it."""
