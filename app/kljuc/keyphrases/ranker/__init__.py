"""The default method: a small learnt model that scores grammatical candidates."""
