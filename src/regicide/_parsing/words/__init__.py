"""The words that may be typed, in each language."""
