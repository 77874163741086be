"""Search, concordances and statistics."""
