"""The steps from a text to its one meaning, or else to a `ParseError` that says what is wrong."""

import difflib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Generic, TypeVar

from regicide._checks import check_type
from regicide._core.actions import Use
from regicide._errors import ParseError
from regicide._languages.letters import fold
from regicide._languages.messages import Message, quote
from regicide._parsing.grammar import Chart, Problem, Values, grammar_of
from regicide._parsing.lexer import Word, is_letters, joined
from regicide._parsing.names import Names
from regicide._text import Voice

MAX_LENGTH = 500
MAX_CHOICES = 16
_MAX_SHOWN = 4
_MAX_WORDS = 30  # of a text that is searched for moves in its parts
_SUGGESTED = ("play", "discard", "use", "yield", "flip", "rank", "plural", "suit", "jester_card")
# The first of these phrases that a text has says what it lacks.
_LACKING = {"{item}": "unfinished", "{suit}": "no_rank", "{verb}": "no_cards"}
_LACKING |= dict.fromkeys(["{before}", "{after}", "{pause}"], "empty")

T = TypeVar("T")


class Reader(Generic[T]):
    """What reading a move and reading a list of cards have in common."""

    shape: str
    unknown = "unknown"  # the key of the sentence about a word that means nothing here

    def __init__(self, voice: Voice, offers: Sequence[Use] = ()) -> None:
        self.voice, self.grammar = voice, grammar_of(voice.language)
        self.names = Names(voice, self.grammar, offers)

    def decide(self, matches: list[Values], words: list[Word], chart: Chart) -> T | None:
        """The one meaning of the matches, if they have any. It raises `Problem` if it must ask."""
        raise NotImplementedError

    def spellings(self, meaning: T, /) -> Iterable[str]:
        """Ways to type something, with the friendliest first."""
        raise NotImplementedError

    def in_parts(self, words: list[Word], chart: Chart) -> list[T]:
        """What the parts of a text would mean by themselves."""
        return []

    def parse(self, text: str) -> T:
        try:
            if len(check_type("text", text, str)) > MAX_LENGTH:
                raise Problem("too_long", limit=MAX_LENGTH)
            text = text.strip()
            if (meaning := self.read(text)) is None:
                raise self._diagnosis(text)
            return meaning
        except Problem as problem:
            key, facts, meant = problem.key, problem.facts, list(dict.fromkeys(problem.meant))
        choices = [choice for one in meant[:MAX_CHOICES] if (choice := self._choice(one))]
        # The notation of an offer has its key, which is not for players.
        hidden = [str(one) for one in meant if isinstance(one, Use)]
        shown = [quote(choice, 100) for choice in choices if choice not in hidden]
        key = "too_vague" if meant and not shown and "choices" not in facts else key
        facts = {"text": quote(text), "choices": tuple(shown[:_MAX_SHOWN]), **facts}
        message = Message(f"parse.{key}", facts)
        raise ParseError(self.voice.tell(message), message, choices)

    def read(self, text: str) -> T | None:
        """What a text means, or `None` if it fits no shape."""
        words, chart = self._chart(text)
        return self.decide([values for _, values in chart[0].get(self.shape, ())], words, chart)

    def _chart(self, text: str, in_parts: bool = False) -> tuple[list[Word], Chart]:
        words = self.grammar.split(text, self.names.spellings)[: _MAX_WORDS if in_parts else None]
        return words, self.grammar.chart(words, [*self.names.find(words, in_parts)], in_parts)

    def _choice(self, meaning: T) -> str | None:
        """A text that means this without a question."""
        for text in self.spellings(meaning):
            with suppress(Problem):
                if len(text) <= MAX_LENGTH and self.read(text) == meaning:
                    return text
        return None

    def _diagnosis(self, text: str) -> Problem:
        """What is wrong with a text that fits no shape, and what was probably meant."""
        words, chart = self._chart(text, in_parts=True)
        kinds = set().union(*chart)
        for start, here in enumerate(chart):
            if "{not}" in here:
                return Problem("objection", text=quote(joined(words[start : here["{not}"][-1][0]])))

        strange = [w for w in words if not (w.key in self.names.spellings or self.grammar.knows(w))]
        typed = joined(strange[:1])
        near = self._near_words(typed) if is_letters(typed) else []
        mended = {word: may_mean(self.read, text.replace(typed, word, 1)) for word in near}
        if meant := [one for word in near for one in mended[word]]:
            helpful = [quote(word) for word in near if mended[word]]
            return Problem("misspelt", meant, text=quote(typed), choices=helpful)
        meant = self.in_parts(words, chart)
        if not meant and near and fold(typed).startswith(fold(near[0])[:-1]):  # such as "passed"
            meant = self.in_parts(*self._chart(text.replace(typed, near[0], 1), in_parts=True))

        suspect = typed or (joined(words[-1:]) if words and "{item}" not in chart[-2] else "")
        if suspect[:1].isalnum() and any(map(str.isdigit, suspect)):
            return Problem("not_a_card", meant, text=quote(suspect))
        if kinds & {"{yield}", "{flip}"} and "{item}" in kinds and not strange:
            return Problem("takes_no_cards", meant)
        if meant:
            return Problem("question" if "?" in kinds else "not_a_command", meant)
        if strange:
            return Problem(self.unknown, text=quote(typed if len(typed) > 1 else text))
        lacking = (key for kind, key in _LACKING.items() if kind in kinds)
        return Problem(next(lacking, self.unknown if words else "empty"))

    def _near_words(self, typed: str) -> list[str]:
        """The words for moves and cards, and the names, that a misspelt word is closest to."""
        keys = [key for kind in _SUGGESTED for key in self.grammar.words[kind]]
        known = {key: next(iter(self.grammar.spellings[key])) for key in keys if len(key) > 2}
        known |= {key: word for key, word in self.names.spellings.items() if len(key) > 1}
        return [known[key] for key in difflib.get_close_matches(fold(typed[:40]), known, 2, 0.7)]


def may_mean(read: Callable[..., T | None], *arguments: object) -> Sequence[T]:
    """What this call finds, or else all that it asks about."""
    try:
        return [] if (meaning := read(*arguments)) is None else [meaning]
    except Problem as problem:
        return problem.meant
