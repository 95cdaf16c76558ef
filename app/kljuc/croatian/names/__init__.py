"""Proper names: where they are in a text, of what type, and how they are spelled."""
