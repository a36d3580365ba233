"""All the words of the library, the pictures and the command: one TOML file for each language.

This is the bottom layer. It reads a file only when one of its sentences is first needed.
"""

from regicide._languages.catalog import Language, codes, find
from regicide._languages.speaker import Speaker

__all__ = ["Language", "Speaker", "codes", "find"]
