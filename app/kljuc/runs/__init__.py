"""Evaluation runs: a method over a labelled corpus, in a setting, across a sweep."""
