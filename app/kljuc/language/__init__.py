"""Text to tagged tokens with offsets, and tagged tokens to dictionary forms."""
