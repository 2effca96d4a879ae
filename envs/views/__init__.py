"""Views and events as JSON, their schemas, and observations."""
