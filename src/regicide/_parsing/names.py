"""Find the words that belong to one game in a text: players' names, and the labels of offers."""

import re
from collections.abc import Iterator, Sequence

from regicide._core.actions import Use
from regicide._parsing.grammar import Grammar, Value
from regicide._parsing.lexer import Word, split
from regicide._parsing.table import Phrase
from regicide._text import Voice

_MAX_WORDS = 40
_ONLY_SUGGESTS = 5  # the place of the last of the `_ways_to_name` an offer


class Names:
    """A player is known by a number from 1, and an offer's name by the index of one such offer."""

    def __init__(self, voice: Voice, grammar: Grammar, offers: Sequence[Use]) -> None:
        self.grammar = grammar
        self.articles = set().union(*(grammar.words[kind] for kind in ("the", "one", "of")))
        self.spellings: dict[str, str] = {}
        self.players = [(k, n) for n, name in enumerate(voice.names, 1) for k in self._keys(name)]
        self.offers: dict[Phrase, list[tuple[int, int]]] = {}
        for name, index in {offer.name: n for n, offer in enumerate(offers)}.items():
            for place, phrases in enumerate(self._ways_to_name(voice.label(name), name)):
                for phrase in phrases:
                    self.offers.setdefault(phrase, []).append((place, index))

    def _keys(self, text: str) -> list[Phrase]:
        """A text's keys with its signs, and without them."""
        words = split(text[:200])[:_MAX_WORDS]
        self.spellings = {word.key: word.text.strip() for word in words} | self.spellings
        return [tuple(w.key for w in words), tuple(w.key for w in words if w.key[0].isalnum())]

    def _ways_to_name(self, label: str, name: str) -> list[list[Phrase]]:
        """The best way is first. Where two offers have the same phrase, the better way counts."""
        whole, short = self._keys(label), self._keys(re.split("[(（:：,，]", label)[0])
        main = self._without_articles(whole[1])
        is_new = [not self.grammar.knows(Word(key, key)) for key in main]
        spans = [(a, b) for b in range(len(main) + 1) for a in range(b)]
        starts = [main[:b] for a, b in spans if a == 0 and any(is_new[:b])]  # "buy", but not "play"
        middles = [main[a:b] for a, b in spans if is_new[a] or b - a > 1]
        plain = [main, self._without_articles(short[1])]
        return [whole, short, plain, self._keys(name), starts, middles]

    def _without_articles(self, keys: Phrase) -> Phrase:
        """One at either end stays, as in "option a"."""
        return (*keys[:1], *(k for k in keys[1:-1] if k not in self.articles), *keys[1:][-1:])

    def find(self, words: list[Word], in_parts: bool) -> Iterator[Value]:
        keys = tuple(word.key for word in words)
        for start in range(len(keys)):
            for name, number in self.players:
                if name and keys[start : start + len(name)] == name:
                    yield "{name}", number, start, start + len(name)
            for end in range(start + 1, len(keys) + 1)[: _MAX_WORDS if self.offers else 0]:
                said = keys[start:end]
                found = self.offers.get(said) or self.offers.get(self._without_articles(said), [])
                for place, index in found:
                    if place == min(found)[0] and (in_parts or place < _ONLY_SUGGESTS):
                        yield "{offer}", index, start, end
