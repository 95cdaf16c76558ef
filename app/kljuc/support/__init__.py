"""Plumbing that every layer may use: limits, validation, logs, processes and zip files."""
