"""Typed input, and sentences. Each language is one folder in `languages`, loaded when asked for."""

from regicide._text.describe import describe

__all__ = ["describe"]
