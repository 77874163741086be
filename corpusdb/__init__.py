"""A corpus engine on SQLite."""
