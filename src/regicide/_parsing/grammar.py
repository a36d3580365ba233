"""Find every way in which words fit the shapes, with the words of one language.

All phrases are kept in one tree, by their symbols. A text is read from its last word to its first.
The *chart* has, for each word, every phrase that starts there: its kind, where it ends, and the
values inside it. A phrase is built from later ones, so no word is looked at twice.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from regicide._core.cards import DECK, JESTERS, OF_RANK, ROYALS, Rank, Suit
from regicide._languages import Language
from regicide._languages.letters import fold
from regicide._parsing.lexer import Word, is_letters, split
from regicide._parsing.shapes import SHAPES
from regicide._parsing.table import PATTERNS, Phrase, is_special, phrases

MAX_PHRASES_AT_A_WORD = 1000
"""No move comes near this. Without a limit, "a 5 a 5 a 5 ..." would take exponential time."""

Value: TypeAlias = tuple[str, int, int, int]
"""A mark or a kind of value; a number or a mask of cards; and its first word and its end."""
Values: TypeAlias = tuple[Value, ...]
Chart: TypeAlias = list[dict[str, list[tuple[int, Values]]]]
_Sense: TypeAlias = tuple[str, tuple[tuple[str, int], ...]]  # a kind of phrase, and its values

_RANK_SIGNS = ["a 1", *map(str, range(2, 11)), "j", "q", "k", "x 🃏"]
_SUIT_SIGNS = ["c ♣ ♧", "d ♦ ♢", "h ♥ ♡ ❤", "s ♠ ♤"]
_RANKS = [OF_RANK[rank] for rank in Rank]
_SUITS = [sum(card._bit for card in DECK if card.suit is suit) for suit in Suit]
_COLOURS = [_SUITS[1] | _SUITS[2], _SUITS[0] | _SUITS[3]]
_NOTATION = {"play": "play", "discard": "discard", "yield": "yield", "flip": "flip"}
_NOTATION |= {"do": "do | activate", "and": "+", "player": "p {number}"}
_GUARDS = {(guard, "{" + guard[2:]) for guard in re.findall(r"\{[!&]\w+}", f"{SHAPES} {PATTERNS}")}
_LONGEST_CARD = 24


class Problem(Exception):
    """Why a text is not acted on: a key of `[parse]`, what may be meant, and the facts to tell."""

    def __init__(self, key: str, meant: Sequence[Any] = (), /, **facts: object) -> None:
        self.key, self.meant, self.facts = key, meant, facts


class _Node(NamedTuple):
    next: dict[str, "_Node"]
    ends: list[_Sense]


class Grammar:
    """The shapes, with the words of one language."""

    def __init__(self, language: Language) -> None:
        self.root = _Node({}, [])
        self.spellings: dict[str, dict[str, None]] = {}
        """For each word's key, the ways in which the language file spells it, in order."""
        self.words: dict[str, set[str]] = defaultdict(set)
        """For each kind of phrase, those that are one word."""
        self.forms: dict[str, list[_Sense]] = {}
        """What the notation's signs mean, and the cards that are written as one word."""
        table = language.table("typed")
        for key in PATTERNS.keys() & table.keys():
            marks = [(key, 0)] if key in ("enemy", "me") else []
            self._add(key, phrases(table[key]), *marks)
        for number, pattern in enumerate(table.get("numbers", ()), 1):
            for kind in [*_number_kinds(number), *["numeral"] * (number <= len(Suit))]:
                self._add(kind, phrases(pattern), ("number", number))
            if number > Rank.TEN:  # "dix-sept" is not a 10 and a 7
                self._add("unclear", [phrase for phrase in phrases(pattern) if len(phrase) > 1])
        for number, pattern in enumerate(table.get("counts", ()), 1):
            size = [("number", number)] if number > 1 else []
            self._add("set" if size else "one", phrases(pattern), *size)
        for kind, masks in (("plural", _RANKS), ("colour", _COLOURS)):
            for mask, pattern in zip(masks, table.get(kind + "s", ()), strict=False):
                self._add(kind, phrases(pattern), ("cards", mask))
        self.has_word_a = "a" in self.spellings
        for kind, pattern in [*SHAPES.items(), *_NOTATION.items()]:
            self._add(kind, phrases(pattern))
        self.prefixes = {"p"} | {fold(phrase[0]) for phrase in phrases(table.get("player", ""))}
        self._add_cards(table.get("ranks", ()), table.get("suits", ()))
        self.known = {*self.spellings, *self.forms}

    def _add(self, kind: str, listed: list[Phrase], *values: tuple[str, int]) -> None:
        for phrase in listed:
            node, marks = self.root, []
            for symbol in phrase:
                if symbol[0] == "<" and is_special(symbol):
                    marks.append((symbol[1:-1], 0))
                    continue
                if symbol[0] != "{":
                    self.spellings.setdefault(fold(symbol), {})[symbol] = None
                    symbol = fold(symbol)
                node = node.next.get(symbol) or node.next.setdefault(symbol, _Node({}, []))
            node.ends.append((f"{{{kind}}}", (*marks, *values)))
            if len(phrase) - len(marks) == 1:
                self.words[kind].add(fold(phrase[0]))

    def _add_cards(self, rank_words: Sequence[str], suit_words: Sequence[str]) -> None:
        """A word that several ranks or suits share, such as Spanish "c", stands for them all."""
        ranks: dict[Phrase, int] = {}
        suits: dict[Phrase, int] = {}
        for masks, signs, typed, named in (
            (_RANKS, _RANK_SIGNS, rank_words, ranks),
            (_SUITS, _SUIT_SIGNS, suit_words, suits),
        ):
            for mask, sign, pattern in zip(masks, signs, typed or [""] * len(masks), strict=True):
                for phrase in [*zip(sign.split()), *phrases(pattern)]:
                    named[phrase] = named.get(phrase, 0) | mask
        for phrase, mask in suits.items():
            for kind in ["suit", *["suit_name"] * _is_spelled(phrase)]:
                self._add(kind, [phrase], ("suit", mask))
        for phrase, mask in ranks.items():
            kinds = [
                "jester_card" if mask == JESTERS else "rank",
                *["royal"] * (not mask & ~ROYALS),
            ]
            if mask != JESTERS and fold(phrase[0]) not in self.words["numeral"]:
                kinds.append("no_count")
            if len(phrase) > 1 or not (phrase[0].isdigit() or re.fullmatch("[a-z]", phrase[0])):
                for kind in kinds:
                    self._add(kind, [phrase], ("cards", mask))
            else:
                self._form(phrase[0], mask, *kinds, *["sign"] * (mask != JESTERS))
                if mask != JESTERS and (phrase[0] + "s",) not in ranks:
                    self._form(phrase[0] + "s", mask, "short")

        # Every way to write a card without a space. A spelled rank takes no suit letter, or else
        # "tend" would be the 10 of Diamonds.
        self.rank_first = {str(card).lower(): card._bit for card in DECK if not card.suit}
        self.suit_first = {}
        suit_keys = [(fold(p[0]), mask, _is_spelled(p)) for p, mask in suits.items() if len(p) == 1]
        for phrase, of_rank in ranks.items():
            rank, in_full = fold(phrase[0]), len(phrase[0]) > 1 and is_letters(phrase[0])
            for suit, of_suit, spelled in suit_keys if len(phrase) == 1 else ():
                if (mask := of_rank & of_suit) and (spelled or not in_full or not suit.isalpha()):
                    for of in ["", *self.words["of"]] if spelled else [""]:
                        self.rank_first[rank + of + suit] = mask
                    if spelled == in_full or not (rank + suit).isalpha():
                        self.suit_first[suit + rank] = mask

    def _form(self, key: str, mask: int, *kinds: str) -> None:
        self.forms.setdefault(key, []).extend((f"{{{k}}}", (("cards", mask),)) for k in kinds)

    def _by_form(self, word: Word) -> Iterator[_Sense]:
        """What a word means by the way that it is built."""
        key = word.key
        yield from self.forms.get(key, ())
        if parts := re.fullmatch(r"(\D*)([0-9]{1,3})(x?)", key):
            before, digits, after = parts.groups()
            number, kinds = (("number", int(digits)),), _number_kinds(int(digits))
            if not before and not after:
                yield from ((f"{{{kind}}}", number) for kind in kinds)
            elif "many" in kinds and before + after == "x":
                yield "{times}" if before else "{set}", number
            elif before in self.prefixes and not after:
                yield "{seat_label}", number
        mask = self.rank_first.get(key) or self.suit_first.get(key)
        if mask and not any(key in self.words[kind] for kind in ("rank", "suit", "plural")):
            values = [("cards", mask)]
            if key not in self.rank_first and word.text[-1] == "a" and key.isalpha():
                values.append(("unclear", 0))  # "ha" and "da" are seldom Aces
            yield "{jester_card}" if mask & JESTERS else "{card}", tuple(values)
            if mask & ROYALS == mask:
                yield "{royal}", (*values, ("compact", 0))

    def knows(self, word: Word) -> bool:
        return word.key in self.known or any(self._by_form(word))

    def split(self, text: str, names: Container[str]) -> list[Word]:
        """The words of a text. One that is several run together, such as "7had", is taken apart."""
        return [part for w in split(text) for part in ([w] if w.key in names else self._parts(w))]

    def _adds_accent(self, typed: str) -> bool:
        return typed != fold(typed) and not any(
            all(t in (s, fold(s)) for t, s in zip(typed, spelling.casefold(), strict=False))
            for spelling in self.spellings.get(fold(typed), ())
        )

    def _parts(self, word: Word) -> list[Word]:
        key, typed = word.key, word.text.strip().casefold()
        if self.knows(word):  # an added accent makes "pasó" another word than "paso"
            is_other = (typed + key).isalpha() and self._adds_accent(typed)
            return [Word(word.text, typed) if is_other else word]
        # Letters alone are cut only into cards, rank first: "playas" and "cash" stay whole.
        has_signs = not is_letters(key)
        cuts: dict[int, list[str]] = {0: []}
        for start, size in product(range(len(key)), range(1, _LONGEST_CARD + 1)):
            if start in cuts and (end := start + size) <= len(key):
                part = key[start:end]
                is_word = start == 0 and end > 2 and part in self.known and part.isalpha()
                is_seat = end == len(key) and part[-1].isdigit() and part[:-1] in self.prefixes
                is_other = has_signs and (part in self.suit_first or is_word or is_seat)
                if part in self.rank_first or is_other:
                    cuts.setdefault(end, [*cuts[start], "a♠" if part == "as" else part])
        return [Word(f" {part}", part) for part in cuts.get(len(key), ())] or [word]

    def chart(self, words: list[Word], names: list[Value], in_parts: bool = False) -> Chart:
        """Every phrase in the words. With `in_parts`, a command may end at any word."""
        chart: Chart = [{} for _ in range(len(words) + 1)]
        for start, here in reversed(list(enumerate(chart))):
            if start < len(words):
                senses = [*self._by_form(words[start]), (words[start].key, ())]
                if words[start].key == "a" and self.has_word_a:
                    senses = self._ace_or_article(words, start, set(chart[start + 1])) or senses
                found = [(kind, start + 1, _spanning(v, start, start + 1)) for kind, v in senses]
                found += [(v[0], v[3], (("number", *v[1:]),)) for v in names if v[2] == start]
                self._build_on(found, start, chart)
            if in_parts or start == len(words):
                for kind in ("{end}", "{close}", "{tail}", "{list_end}"):
                    here[kind] = [*here.get(kind, []), (start, ())]
            for guard, kind in _GUARDS:
                if (kind in here) == (guard[1] == "&"):
                    here[guard] = [(start, ())]
        return chart

    def _build_on(self, found: list[tuple[str, int, Values]], start: int, chart: Chart) -> None:
        """Enter the phrases that were found at a word, and then all those that begin with them."""

        def follow(node: _Node, end: int, values: Values) -> None:
            for kind, own in node.ends:
                found.append((kind, end, _spanning(own, start, end) + values if own else values))
            for symbol, child in node.next.items():
                for later, more in chart[end].get(symbol, ()):
                    follow(child, later, values + more)

        here, first = chart[start], self.root.next
        for kind, end, values in found:  # the list grows while it is read
            entries = here.setdefault(kind, [])
            if (end, values) not in entries:
                entries.append((end, values))
                if kind in first:
                    follow(first[kind], end, values)
                if len(found) > MAX_PHRASES_AT_A_WORD:
                    raise Problem("too_vague")

    def _ace_or_article(self, words: list[Word], index: int, after: set[str]) -> list[_Sense]:
        """What the word "a" can mean. It is empty if its neighbours leave both meanings open."""
        ace = self.forms["a"]
        article: list[_Sense] = [("a", ())]
        is_article = "a" in self.words["one"]
        if words[index].text[-1] not in "aA":  # French "à"
            return article
        if "{suit_name}" in after and not words[index + 1].key.endswith("s") and is_article:
            return article  # "a heart", unlike "A hearts"
        if "{times}" in after or not after & {"{rank}", "{card}", "{jester_card}"}:
            return article if after & {"{the}", "{set}", "{all}", "{name}"} else []
        keys = [word.key for word in words] + ["", ""]
        is_card = [key in self.forms or key in self.rank_first for key in keys]
        is_capital = words[index].text[-1] == "A"
        has_small_letters = any(word.text != word.text.upper() for word in words)
        if is_capital and ((index and has_small_letters) or all(is_card[index : index + 3])):
            return ace
        # After "and", an Ace would be followed by another "and". So "a 4 and a 6" has no Ace.
        ands = self.words["and"] - {"+"}
        uses_articles = any(
            keys[n] in ands and keys[n + 1] == "a" and is_card[n + 2] for n in range(len(words))
        )
        is_spelled = _is_spelled((keys[index + 1],)) and "{card}" not in after
        if is_spelled or uses_articles or keys[index + 2] in self.words["of"]:
            return [] if is_card[index - 1] else article
        # "A K" from a hand without an Ace is a slip, and must not play the King unasked.
        return [*ace, ("{one}", (("unclear", 0),))] if is_capital and is_article else []


def _spanning(values: tuple[tuple[str, int], ...], start: int, end: int) -> Values:
    return tuple([(kind, value, start, end) for kind, value in values])


def _number_kinds(number: int) -> list[str]:
    return ["number", *["count"] * (1 <= number <= 4), *["many"] * (2 <= number <= 4)]


def _is_spelled(phrase: Phrase) -> bool:
    """Whether it is a word, and not a letter or a sign."""
    text = "".join(phrase)
    return (is_letters(text) and len(text) > 2) or len(phrase) > 1


grammar_of = lru_cache(maxsize=16)(Grammar)
