"""Measures of predicted phrases against gold ones, and the runs that compute them."""
