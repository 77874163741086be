"""PCA and LSA."""
