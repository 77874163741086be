"""Readers that turn files into plain records."""
