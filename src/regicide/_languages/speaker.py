"""Filling in a language's sentences. This is the one place that falls back on English."""

import copy
import re
from collections.abc import Iterable
from typing import Any

from regicide._languages.catalog import Language, shipped

# A fact's name, and perhaps a style. `str.format` is not used, because it reaches attributes.
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")


class Speaker:
    """Says sentences in one language. A placeholder may have one of these styles:

    - `{count:card|cards}`: the form for a number, in which `#` is the number itself;
    - `{choices:or}` and `{items:and}`: a list.
    """

    def __init__(self, language: Language | None = None) -> None:
        self.language = language or shipped("en")
        self.code = self.language.code
        self.is_right_to_left = self.language.entries.get("grammar.direction") == "rtl"

    def say(self, key: str, /, **facts: object) -> str:
        speaker = self
        if key not in self.language.sentences:  # then its plurals and cards are English too
            speaker = copy.copy(self)
            speaker.language = shipped("en")
        return PLACEHOLDER.sub(
            lambda found: speaker.word(facts[found[1]], found[2] or ""),
            speaker.language.sentences[key],
        )

    def word(self, fact: Any, style: str = "") -> str:
        """What stands in the place of one placeholder."""
        if "|" in style:
            forms = style.split("|")
            form = forms[min(self._form(fact), len(forms) - 1)]
            return form.replace("#", str(fact)) if isinstance(fact, int | float | str) else form
        if style in ("and", "or"):
            return self.join(map(self._item, fact), style)
        return str(fact)

    def join(self, items: Iterable[str], conjunction: str = "and") -> str:
        """The items as a list, such as "a, b and c"."""
        *others, last = list(items) or [""]
        if not others:
            return last
        # In some languages the word depends on the sound after it. The longest start decides.
        special = self.language.table(f"grammar.{conjunction}_before")
        starts = [start for start in special if last.lower().lstrip("'").startswith(start)]
        word = special[max(starts, key=len)] if starts else self.say(f"list.{conjunction}")
        return self.say("list.comma").join(others) + word + last

    def paragraph(self, sentences: Iterable[str]) -> str:
        """The sentences on one line. Some languages put no space between them."""
        return self.say("list.space").join(sentences)

    def _item(self, fact: object) -> str:
        return self.word(fact)

    def _form(self, fact: object) -> int:
        return self.language.plural_form(fact)


def has_sentence(key: str) -> bool:
    """English has every sentence."""
    return key in shipped("en").sentences


def printable(text: str) -> str:
    """Someone's own text on one line, with nothing that a terminal obeys or that XML forbids."""
    # The zero-width joiners are kept: emoji and some scripts need them.
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text).strip()
