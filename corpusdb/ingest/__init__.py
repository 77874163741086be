"""Workers, the one writer, and resuming."""
