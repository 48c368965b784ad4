"""States, views, actions and events as JSON."""
