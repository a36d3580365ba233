"""Putting the core's values into words. The words themselves are in `_languages`."""

from regicide._text.describe import describe
from regicide._text.voice import Voice, abilities_of, label_for, languages

__all__ = ["Voice", "abilities_of", "describe", "label_for", "languages"]
