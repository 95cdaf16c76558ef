"""Compiled loops and hash tables over NumPy arrays, which every hot path is made of."""
