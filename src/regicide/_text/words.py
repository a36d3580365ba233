"""From typed text to words, and from each word to what it can mean."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from regicide._core.cards import DECK, Card, Rank, Suit
from regicide._text.language import language
from regicide._text.vocabulary import Vocabulary

MAX_LENGTH = 500

_SUIT_SIGNS = dict(zip(Suit, ["c ♣ ♧", "d ♦ ♢", "h ♥ ♡ ❤", "s ♠ ♤"], strict=True))
_RANK_SIGNS = {rank: str(rank.value) for rank in Rank if rank <= Rank.TEN}
_RANK_SIGNS |= {Rank.ACE: "a 1", Rank.JACK: "j", Rank.QUEEN: "q", Rank.KING: "k"}
_RANK_SIGNS |= {Rank.JESTER: "x 🃏"}
# Unicode has a character for each card, in rows by suit, with a Knight after each Jack.
_ROWS = dict(zip(Suit, [0x1F0D0, 0x1F0C0, 0x1F0B0, 0x1F0A0], strict=True))
_PICTURES = {ord("🔟"): "10"} | {
    _ROWS[suit] + card.rank + (card.rank > Rank.JACK): f" {str(card)[:-1]}{signs.split()[1]} "
    for suit, signs in _SUIT_SIGNS.items()
    for card in DECK
    if card.suit is suit
}
# Between words: space and punctuation. An apostrophe inside a word and a minus sign on a bare
# number stay, so that "7's" and "-1" are refused rather than read as "7 s" and "1".
_WORD = re.compile(r"(?<!\S)-\d+\b(?![♠-♧❤])|(?:[^\W_]|[♠-♧❤🃏]|(?<=\w)'(?=\w))+|\S")


class Kind(Enum):
    VERB = auto()
    CARD = auto()
    """A rank with its suit, or a Jester."""
    RANK = auto()
    SUIT = auto()
    SEAT = auto()
    PLAYER = auto()
    MYSELF = auto()
    OF = auto()
    FILLER = auto()


class Word(NamedTuple):
    text: str
    """As typed, for a message to quote."""
    key: str
    """In lower case, without accents."""
    spaced: bool
    """Whether nothing but space comes between this word and the next."""


class Token(NamedTuple):
    kind: Kind
    text: str
    cards: frozenset[Card] = frozenset()
    """The cards that a card, a rank or a suit may stand for."""
    number: int | None = None
    """What it comes to if read as a seat, from 1."""
    verb: str = ""


def fold(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in decomposed if not unicodedata.combining(c))


def split(text: str) -> list[Word]:
    """The words of a text. Any sign that is not punctuation is a word too, so none is dropped."""
    text = unicodedata.normalize("NFKC", text.replace("’", "'").replace("´", "'"))
    # Invisible marks: those that pick an emoji glyph, frame a keycap or join letters.
    text = "".join(c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    text = text.translate(_PICTURES)
    return [
        Word(match[0], fold(match[0]), bool(re.match(r"\s+\w", text[match.end() :])))
        for match in _WORD.finditer(text)
        if not _is_punctuation(match[0])
    ]


def _is_punctuation(word: str) -> bool:
    return len(word) == 1 and (unicodedata.category(word)[0] == "P" or word in "+|<>=~`→")


class Lexicon:
    """One language's words together with the notation, which every language takes."""

    def __init__(self, words: Vocabulary) -> None:
        def listed(text: str) -> list[str]:
            return fold(text).split()

        self.fillers = set(listed(words.fillers))
        self.players = {"p", *listed(words.player)}
        self.ranks: dict[str, frozenset[Card]] = {}
        self.suits: dict[str, frozenset[Card]] = {}
        for card in DECK:
            for key in listed(f"{_RANK_SIGNS[card.rank]} {words.ranks.get(card.rank, '')}"):
                self.ranks[key] = self.ranks.get(key, frozenset()) | {card}
            if card.suit is not None:
                for key in listed(f"{_SUIT_SIGNS[card.suit]} {words.suits[card.suit]}"):
                    self.suits[key] = self.suits.get(key, frozenset()) | {card}
        self.verbs = {
            key: verb
            for verb in ("play", "discard", "yield_", "flip")
            for key in listed(f"{verb.rstrip('_')} {getattr(words, verb)}")
        }
        self.numbers = {k: n for n, keys in enumerate(words.seat_numbers, 1) for k in listed(keys)}
        self.numbers |= {k: n for n in (2, 3, 4) for k in listed(words.ranks[Rank(n)])}
        self.others = dict.fromkeys(self.fillers, Kind.FILLER)
        self.others |= dict.fromkeys(self.players, Kind.PLAYER)
        self.others |= dict.fromkeys(listed(words.myself), Kind.MYSELF)
        self.others |= dict.fromkeys(listed(words.of), Kind.OF)
        self.known = [*self.verbs, *self.ranks, *self.suits]

        # Every way to write one card without a space, rank first and suit first. A spelled-out
        # rank takes no suit letter, or else "queens" would be the Queen of Spades.
        jesters = {str(card).lower(): frozenset([card]) for card in DECK if card.suit is None}
        self.spellings = [dict(jesters), dict(jesters)]
        for rank, of_rank in self.ranks.items():
            for suit, of_suit in self.suits.items():
                cards = of_rank & of_suit
                if cards and not (_is_spelled(rank) and suit.isalpha() and len(suit) <= 2):
                    for of in ["", *(listed(words.of) if _is_spelled(suit) else [])]:
                        self.spellings[0][rank + of + suit] = cards
                    self.spellings[1][suit + rank] = cards
        self.jester_words = [key for key, cards in self.ranks.items() if is_jester(cards)]

    def read(self, word: Word) -> list[Token] | None:
        """What a word means, or `None` if it is not known."""
        text, key = word.text, word.key
        number = self.numbers.get(key, self.seat_number(key))
        if key in self.verbs:
            return [Token(Kind.VERB, text, verb=self.verbs[key])]
        if key in self.ranks:
            kind = Kind.CARD if is_jester(self.ranks[key]) else Kind.RANK
            return [Token(kind, text, self.ranks[key], number)]
        if key in self.suits:
            return [Token(Kind.SUIT, text, self.suits[key])]
        if key in self.others:
            return [Token(self.others[key], text)]
        if cards := self._run_of_cards(key):
            if len(cards) == 1:
                return [Token(Kind.CARD, text, cards[0][1], number)]
            return [Token(Kind.CARD, part, candidates) for part, candidates in cards]
        if number is not None:
            return [Token(Kind.SEAT, text, number=number)]
        return next(self._unglued(word), None)

    def seat_number(self, key: str) -> int | None:
        found = re.fullmatch(r"(\D*)([0-9]{1,2})", key)
        return int(found[2]) if found and (not found[1] or found[1] in self.players) else None

    def _run_of_cards(self, key: str) -> list[tuple[str, frozenset[Card]]] | None:
        """Whole cards with nothing between them, all rank first or all suit first."""
        for spellings in self.spellings:
            runs: dict[int, list[tuple[str, frozenset[Card]]]] = {0: []}
            for start in range(len(key)):
                for end in range(start + 1, min(start + 24, len(key)) + 1):
                    if start in runs and (part := key[start:end]) in spellings:
                        runs.setdefault(end, [*runs[start], (part, spellings[part])])
            if len(key) in runs:
                return runs[len(key)]
        return None

    def _unglued(self, word: Word) -> Iterator[list[Token]]:
        """A verb run together with cards, or a Jester with its seat: `play7s`, `x1p2`."""
        verbs = [verb for verb in self.verbs if word.key.startswith(verb)]
        for verb in ["", *verbs]:
            head = [Token(Kind.VERB, verb, verb=self.verbs[verb])] if verb else []
            rest = word.key[len(verb) :]
            # Letters alone could be a mistyped verb: "playas" is no Ace of Spades.
            if not rest.isalpha() and (cards := self._run_of_cards(rest)):
                yield head + [Token(Kind.CARD, part, candidates) for part, candidates in cards]
            for jester in ["x1", "x2", *self.jester_words]:
                seat = rest.removeprefix(jester)
                # "x3" and "x12" are mistyped cards, and "jester2" may be X2 or P2.
                if seat != rest and not seat.isdigit() and (number := self.seat_number(seat)):
                    cards_meant = self.spellings[0].get(jester) or self.ranks[jester]
                    jester_token = Token(Kind.CARD, jester, cards_meant)
                    yield [*head, jester_token, Token(Kind.SEAT, seat, number=number)]


def is_jester(cards: frozenset[Card]) -> bool:
    return bool(cards) and min(cards).rank is Rank.JESTER


def _is_spelled(key: str) -> bool:
    return key.isalpha() and len(key) > 1


@cache
def lexicon(code: str) -> Lexicon:
    return Lexicon(language(code).vocabulary)
