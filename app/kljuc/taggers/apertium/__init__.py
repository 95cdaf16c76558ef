"""Tagging with Apertium, over its APy server."""
