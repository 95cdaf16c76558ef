"""From a tagged text to ranked phrases: candidates, and one file for each method."""
