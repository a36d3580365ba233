"""The roles that each word can have.

Most roles are the fields of `Vocabulary`. Those of signs are in `_SIGNS`, and these are the rest:

    CARD          "7h", "jester"       RANK          "7", "queen"     SUIT     "h", "hearts"
    JESTER        "jester", "x1"       PLURAL        "queens"         ONE_SUIT "heart"
    ANY_JESTER    "jester"             SHORT_PLURAL  "7s", "7's"      COLOUR   "red"
    ROYAL         "jack", "js"         ROYALS_OWN    "jack's"         ASIDE    "(10)"
    NUMBER        "15", "fifteen"      COUNT         1 to 4           ONE      "1"
    COUNT_WORD    "two"                SET           "pair", "2x"     TIMES_COUNT  "x2"
    SEAT          "p2"                 NAME          a player's name  END      the end of the text
    VERB          any verb whose object may be cards
    SPELLED       a word of three or more letters
    CAPITAL       a word that ends in a capital letter, in a text that has small letters too
"""

import importlib
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from regicide._core.cards import DECK, Card, Rank, Suit
from regicide._parsing.lexer import LIST_NUMBER, SMILEY, Word, fold
from regicide._parsing.vocabulary import Vocabulary

_SUIT_SIGNS = dict(zip(Suit, ["c ♣ ♧", "d ♦ ♢", "h ♥ ♡ ❤", "s ♠ ♤"], strict=True))
_RANK_SIGNS = {rank: str(rank.value) for rank in Rank if rank <= Rank.TEN}
_RANK_SIGNS |= {Rank.ACE: "a 1", Rank.JACK: "j", Rank.QUEEN: "q", Rank.KING: "k"}
_RANK_SIGNS |= {Rank.JESTER: "x 🃏"}
_SIGNS = {
    "COMMA": ", ; / \\ | · • 、",
    "STOP": ". ! ¡ ~ 。",
    "DASH": "-",
    "COLON": ":",
    "ELLIPSIS": "... -- ,,",
    "QUESTION": "? ¿",
    "BULLET": "*",
    "AND": "+ &",
    "EQUALS": "=",
    "ARROW": "> -> => → ⇒ ➡",
    "TIMES": "× x",
    "SLOT": "#",
    "AT": "@",
    "TO": "@",
    "PLAYER": "p",
    "COURTESY": SMILEY,
    "LIST_NUMBER": LIST_NUMBER,
    # The verbs of the notation are understood in every language.
    "YIELD": "yield",
    "FLIP": "flip",
}
# For each field of verbs: its roles, and the kind of move that it asks for.
_VERBS = {
    "play": ("VERB PLAY", "play"),
    "attack": ("VERB ATTACK", "attack"),
    "kill": ("KILL", "attack"),
    "deal": ("DEAL", "attack"),
    "effect": ("EFFECT", "play"),
    "discard": ("VERB DISCARD", "pay"),
    "pay": ("VERB PAY", "pay"),
    "take": ("TAKE", "pay"),
    "either": ("VERB", "either"),
    "usually_play": ("VERB", "usually_play"),
    "usually_pay": ("VERB", "usually_pay"),
}
_LONGEST_CARD = 24
JESTERS = frozenset(card for card in DECK if card.rank is Rank.JESTER)


class Token(NamedTuple):
    """One word, or one phrase, in one role."""

    role: str
    cards: frozenset[Card] = frozenset()
    """The cards that it may stand for."""
    number: int | None = None
    """A count, an amount, or a seat counted from 1."""
    verb: str = ""
    doubtful: bool = False
    """Whether a reading that uses it must be asked about."""
    text: str = ""
    length: int = 1
    """How many words it takes up."""

    @property
    def has_value(self) -> bool:
        """Whether it tells more than the shape of the sentence."""
        has_number = self.number is not None
        return bool(self.cards or self.verb or self.doubtful or has_number or self.role == "ME")


class Lexicon:
    """The words of one language, together with the notation and the signs."""

    def __init__(self, words: Vocabulary) -> None:
        self.entries: dict[tuple[str, ...], list[Token]] = {}
        for role, signs in _SIGNS.items():
            for sign in signs.split():
                self.entries.setdefault((sign,), []).append(Token(role))
        for field, listed in words._asdict().items():
            if field in _VERBS:
                roles, verb = _VERBS[field]
                notation = field if field in ("play", "discard") else ""
                for role in roles.split():
                    self._add(f"{listed} {notation}", Token(role, verb=verb))
            elif isinstance(listed, str) and field not in ("red", "black", "lookalikes"):
                self._add(listed, Token(field.rstrip("_").upper()))
        self._add_cards(words)
        for size, listed in words.sets.items():
            self._add(f"{listed} {size}x", Token("SET", number=size))
            self._add(f"x{size}", Token("TIMES_COUNT", number=size))
        spelled = {int(r): words.ranks[r].split()[0] for r in Rank if Rank.TWO <= r <= Rank.TEN}
        for number, listed in {**spelled, **words.numbers}.items():
            self._add(listed, Token("NUMBER", number=number))
            if number <= len(Suit):
                self._add(listed, Token("COUNT", number=number), Token("COUNT_WORD"))
        self.lookalikes = set(fold(words.lookalikes).split())
        self.longest_phrase = max(map(len, self.entries))

    def _add(self, listed: str, *tokens: Token) -> None:
        for phrase in dict.fromkeys(fold(listed).split()):
            self.entries.setdefault(tuple(phrase.split("_")), []).extend(tokens)

    def _add_cards(self, words: Vocabulary) -> None:
        ranks: dict[str, frozenset[Card]] = {}
        suits: dict[str, frozenset[Card]] = {}
        for card in DECK:
            for key in fold(f"{_RANK_SIGNS[card.rank]} {words.ranks[card.rank]}").split():
                ranks[key] = ranks.get(key, frozenset()) | {card}
            if suit := card.suit:
                listed = f"{_SUIT_SIGNS[suit]} {words.suits[suit]} {words.singular_suits[suit]}"
                for key in fold(listed).split():
                    suits[key] = suits.get(key, frozenset()) | {card}
        for key, cards in ranks.items():
            if cards == JESTERS:
                self._add(key, Token("CARD", cards), Token("JESTER", cards), Token("ANY_JESTER"))
                continue
            self._add(key, Token("RANK", cards))
            if not _is_spelled(key):
                self._add(
                    f"{key}'s {key}s" * (key + "s" not in ranks), Token("SHORT_PLURAL", cards)
                )
            if _is_royal(cards):
                self._add(key, Token("ROYAL", cards))
                self._add(f"{key}'s {key}s", Token("ROYALS_OWN", cards))
        for key, cards in suits.items():
            self._add(key, Token("SUIT", cards))
        for rank, listed in words.plurals.items():
            self._add(listed, Token("PLURAL", frozenset(c for c in DECK if c.rank is rank)))
        for suit, listed in words.singular_suits.items():
            self._add(listed, Token("ONE_SUIT", frozenset(c for c in DECK if c.suit is suit)))
        self._add(words.red, Token("COLOUR", suits["♦"] | suits["♥"]))
        self._add(words.black, Token("COLOUR", suits["♣"] | suits["♠"]))

        # Every way to write one card without a space. A spelled rank takes no suit letter, or else
        # "tend" would be the 10 of Diamonds and "das" an Ace.
        self.rank_first = {str(card).lower(): frozenset([card]) for card in JESTERS}
        self.suit_first = dict(self.rank_first)
        for rank_key, of_rank in ranks.items():
            for suit_key, of_suit in suits.items():
                cards, both = of_rank & of_suit, rank_key + suit_key
                if not cards or both in ranks:
                    continue
                if not (both.isalpha() and _is_spelled(rank_key) and len(suit_key) <= 2):
                    for of in ["", *(fold(words.of).split() if len(suit_key) > 2 else [])]:
                        self.rank_first[rank_key + of + suit_key] = cards
                if not both.isalpha() or _is_spelled(rank_key) == _is_spelled(suit_key):
                    self.suit_first[suit_key + rank_key] = cards
        self.rank_first.setdefault("as", ranks["a"] & suits["s"])

    def known_words(self) -> list[str]:
        """The words worth suggesting in place of a misspelt one."""
        wanted = {"VERB", "YIELD", "FLIP", "RANK", "PLURAL", "SUIT", "JESTER"}
        return [
            key[0]
            for key, tokens in self.entries.items()
            if len(key) == 1 and len(key[0]) > 2 and any(token.role in wanted for token in tokens)
        ]

    def by_form(self, word: Word) -> Iterator[Token]:
        """The roles that are not listed word by word: numbers, seats and whole cards."""
        key = word.key
        if re.fullmatch("[0-9]{1,3}", key):
            yield Token("NUMBER", number=int(key))
            if 1 <= int(key) <= len(Suit):
                yield Token("COUNT", number=int(key))
            if word.bracketed:
                yield Token("ASIDE", number=int(key))
        if any(t.number == 1 for t in self.entries.get((key,), ())) or key == "1":
            yield Token("ONE")
        if (seat := re.fullmatch(r"(\D+)([0-9]{1,2})", key)) and self._has(seat[1], "PLAYER"):
            yield Token("SEAT", number=int(seat[2]))
        is_word = any(t.role in ("RANK", "SUIT", "PLURAL") for t in self.entries.get((key,), ()))
        if not is_word and (cards := self.rank_first.get(key) or self.suit_first.get(key)):
            yield Token("CARD", cards, doubtful=self._looks_like_a_word(word))
            if cards <= JESTERS:
                yield Token("JESTER", cards)
            elif _is_royal(cards):
                yield Token("ROYAL", cards)
        if is_word and len(key) > 2 and key.isalpha():
            yield Token("SPELLED")

    def _has(self, key: str, role: str) -> bool:
        return any(token.role == role for token in self.entries.get((key,), ()))

    def _looks_like_a_word(self, word: Word) -> bool:
        return word.key in self.lookalikes and word.text[1:].islower()

    def unglued(self, word: Word) -> list[Word]:
        """Split a word that is several run together, such as "7had", "play7s" or "x1p2"."""
        key = word.key
        if (key,) in self.entries or any(self.by_form(word)) or self._looks_like_a_word(word):
            return [word]
        # A word of letters alone could be a mistyped verb: "playas" is not an Ace of Spades.
        cuts = range(2, min(len(key), _LONGEST_CARD))
        verbs = [key[:cut] for cut in cuts if self._has(key[:cut], "VERB") and not key.isalpha()]
        for verb in ["", *verbs]:
            rest = key[len(verb) :]
            if parts := self._run_of_cards(rest) or self._jester_and_seat(rest):
                # In a run, "as" is the Ace of Spades even where the word means any Ace.
                keys = [verb] * bool(verb) + ["a♠" if part == "as" else part for part in parts]
                return [Word(part, part, "" if n else word.gap) for n, part in enumerate(keys)]
        return [word]

    def _run_of_cards(self, key: str) -> list[str]:
        """Whole cards with nothing between them. A word of letters alone must be rank first."""
        for spellings in [self.rank_first] + [self.suit_first] * (not key.isalpha()):
            starts = {0: 0}  # where the card that ends at each place begins
            for start in range(len(key)):
                if start in starts:
                    for end in range(start + 1, min(start + _LONGEST_CARD, len(key)) + 1):
                        if key[start:end] in spellings:
                            starts.setdefault(end, start)
            if len(key) in starts:
                parts, end = [], len(key)
                while end:
                    parts.append(key[starts[end] : end])
                    end = starts[end]
                return parts[::-1]
        return []

    def _jester_and_seat(self, key: str) -> list[str]:
        # The seat needs its letter: "x12" is a mistyped card, and "jester2" may be X2 or P2.
        for cut in range(1, min(len(key), _LONGEST_CARD)):
            jester, seat = key[:cut], key[cut:]
            is_jester = jester in ("x1", "x2") or self._has(jester, "JESTER")
            if is_jester and any(t.role == "SEAT" for t in self.by_form(Word(seat, seat, ""))):
                return [jester, seat]
        return []


def _is_spelled(key: str) -> bool:
    return key.replace("_", "").isalpha() and len(key) > 1


def _is_royal(cards: frozenset[Card]) -> bool:
    return all(Rank.JACK <= card.rank <= Rank.KING for card in cards)


@cache
def lexicon(code: str) -> Lexicon:
    return Lexicon(importlib.import_module(f"regicide._parsing.words.{code}").VOCABULARY)
