"""Ranking of speech-recognition hypotheses."""
