"""What the most similar documents of a tagged archive say of a text's tags."""
