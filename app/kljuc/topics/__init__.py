"""Topic models: one type with inference, and one file for each engine that trains it."""
