"""The old place of `Voice` and `languages`."""

from regicide._text.voice import Voice, languages

__all__ = ["Voice", "languages"]
