"""Measures of predicted phrases against those that people chose."""
