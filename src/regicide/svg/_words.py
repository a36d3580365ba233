"""The labels in the pictures."""

import regicide as rg
from regicide._languages import Speaker, find


class Labels(Speaker):
    """Call it with a key of one table of the language's file."""

    def __init__(self, lang: str, table: str = "picture") -> None:
        rg.describe(rg.CardSet(), lang=lang)  # an unknown language gets the library's usual error
        super().__init__(find(lang))
        self._table = table

    def __call__(self, key: str, /, **facts: object) -> str:
        return self.say(f"{self._table}.{key}", **facts)
