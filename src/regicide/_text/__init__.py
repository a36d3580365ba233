"""Typed input, and sentences. Each language is one folder in `languages`, loaded when asked for."""

from regicide._text.describe import describe
from regicide._text.typed.parser import parse_action, parse_cards

__all__ = ["describe", "parse_action", "parse_cards"]
