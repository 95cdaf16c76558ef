"""Build the shipped model and tagger from a data folder.

The tagger needs the `model-building` extra.
"""
