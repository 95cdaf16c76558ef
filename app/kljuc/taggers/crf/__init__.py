"""The built-in tagger: a conditional random field over the readings of each word."""
