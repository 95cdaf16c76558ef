"""The ranker's features. `declaration.py` says how to add one."""
