"""Ključ finds the keyphrases of Croatian text."""
