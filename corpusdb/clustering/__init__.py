"""Clusters of documents and terms."""
