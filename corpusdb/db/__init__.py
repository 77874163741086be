"""Connections, the loader for `sql/`, and migration."""
