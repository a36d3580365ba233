"""Typed input, and sentences."""

from regicide._text.parser import parse_action

__all__ = ["parse_action"]
