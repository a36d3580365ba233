"""The labels in the pictures."""

import regicide as rg
from regicide._languages import Speaker, find


class Labels(Speaker):
    """Call it with a key of the language's table `[picture]`."""

    def __init__(self, lang: str) -> None:
        rg.describe(rg.CardSet(), lang=lang)  # an unknown language gets the library's usual error
        super().__init__(find(lang))

    def __call__(self, key: str, /, **facts: object) -> str:
        return self.say(f"picture.{key}", **facts)
