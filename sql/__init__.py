"""The pipeline's statements, one per file."""
