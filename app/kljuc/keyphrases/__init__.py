"""From a tagged text to its keyphrases. Start at `extractor.py`."""
