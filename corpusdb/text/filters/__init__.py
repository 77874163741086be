"""Filters, which turn written words into terms."""
