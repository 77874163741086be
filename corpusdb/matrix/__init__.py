"""A matrix's recipe, running its SQL, loading it, and turning new text into its rows."""
