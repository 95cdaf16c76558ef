"""Model bundles: their files, their older formats and the store that keeps them."""
