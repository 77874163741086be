"""Sentences, words and filters."""
