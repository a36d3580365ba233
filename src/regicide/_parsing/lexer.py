"""Cut typed text into words and signs. Nothing here depends on the language."""

import re
import unicodedata
from typing import NamedTuple

from regicide._core.cards import DECK, Rank, Suit

# Unicode has a character for each card, in rows by suit, with a Knight after each Jack.
_ROWS = dict(zip(Suit, [0x1F0D0, 0x1F0C0, 0x1F0B0, 0x1F0A0], strict=True))
_PLAIN = {
    _ROWS[suit] + card.rank + (card.rank > Rank.JACK): f" {str(card)[:-1]}{symbol} "
    for suit, symbol in zip(Suit, "♣♦♥♠", strict=True)
    for card in DECK
    if card.suit is suit
}
_PLAIN |= dict.fromkeys(map(ord, "🃏🃟🂿"), " 🃏 ") | dict.fromkeys(map(ord, "’‘´"), "'")
_PLAIN |= dict.fromkeys(map(ord, "“”„«»"), '"') | dict.fromkeys(map(ord, "‐‑‒–—―"), "-")
_PLAIN |= {ord("🔟"): "10"}

_PIECE = re.compile(
    r"""
      (?P<smiley> [:;]-?[()]+ | (?<!\S) (?: [:;]-?[dDpP3/] | \^_?\^ ) (?!\S) )
    | (?P<word>
          (?<!\S) (?: -\d+ | <3 ) \b (?![♠-♧❤])  # kept whole, so that neither is read as a rank
        | (?: [^\W_] | [♠-♧❤🃏] | (?<=\w)'(?=\w) )+
      )
    | [-=]+> | [()\[\]{}"'] | (?P<sign>\S)(?P=sign)*
    """,
    re.VERBOSE,
)
_TIMES = re.compile(r"(?<=\d)[xX*](?=\d)(?!1(?!0))")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_EMPHASIS = ("*", "**", "***", "_", "__", "||")
_QUOTES = ('"', "'", "`", "``", "```")

SMILEY = ":)"
LIST_NUMBER = "1)"
"""The keys of all smileys, and of all numbers that begin an entry of a list."""


class Word(NamedTuple):
    """A word or a sign."""

    text: str
    """As it was typed, for a message to quote."""
    key: str
    """In lower case and without accents, to be looked up."""
    gap: str
    """The white space before it."""
    bracketed: bool = False
    """Whether it stood alone in brackets."""


def fold(text: str) -> str:
    """Remove the differences of case and of accents."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in decomposed if not unicodedata.combining(c))


def split(text: str) -> list[Word]:
    """The words and signs of a text. Only quotes, brackets and paired emphasis are left out."""
    # A raised or circled digit is a note or a list number, so it must not become a plain one.
    text = "".join("#" + c if unicodedata.category(c) == "No" else c for c in text)
    text = unicodedata.normalize("NFKC", text.translate(_PLAIN))
    # These invisible marks pick an emoji's style, frame a keycap or join letters.
    text = "".join(c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    text = _TIMES.sub("×", text)
    words, end = [], 0
    for piece in _PIECE.finditer(text):
        key = SMILEY if piece["smiley"] else fold(piece[0])
        words.append(Word(piece[0], key, text[end : piece.start()]))
        end = piece.end()
    return _mark_list_numbers(_without_markup(words))


def _without_markup(words: list[Word]) -> list[Word]:
    """Remove the signs that wrap other words. An empty pair stays, because it marks a gap."""
    opened: list[int] = []
    markup: set[int] = set()
    empty: set[int] = set()
    for index, word in enumerate(words):
        opener = words[opened[-1]].key if opened else ""
        if word.key == _CLOSERS.get(opener, opener) and not (opener in _EMPHASIS and word.gap):
            start = opened.pop()
            (empty if index == start + 1 else markup).update((start, index))
            if index == start + 2 and opener in _CLOSERS:
                words[start + 1] = words[start + 1]._replace(bracketed=True)
        elif word.key in (*_CLOSERS, *_QUOTES) or _opens_emphasis(words, index):
            opened.append(index)
    markup |= {n for n in opened if words[n].key in ("(", "[", *_QUOTES)} - empty
    kept, gap = [], ""
    for index, word in enumerate(words):
        gap = gap[:1] + word.gap
        if index not in markup:
            kept.append(word._replace(gap=gap))
            gap = ""
    return kept


def _opens_emphasis(words: list[Word], index: int) -> bool:
    if words[index].key not in _EMPHASIS or index + 1 == len(words) or words[index + 1].gap:
        return False
    return index == 0 or bool(words[index].gap) or not words[index - 1].key.isalnum()


def _mark_list_numbers(words: list[Word]) -> list[Word]:
    """Turn the "1.", "2)", "(3)" or "a)" that begins an entry of a list into one word."""
    marked: list[Word] = []
    index, next_number = 0, ""
    while index < len(words):
        word, after = words[index], words[index + 1 : index + 3]
        begins_entry = index == 0 or word.key == next_number or "\n" in word.gap
        length = 0
        if re.fullmatch("[0-9]{1,3}|[a-d]", word.key) and after:
            if word.bracketed:
                length = int(begins_entry and not after[0].bracketed and after[0].key[0].isalnum())
            elif len(after) == 2 and after[0].key in (")", "]"):
                length = 2
            elif len(after) == 2 and begins_entry and word.key.isdigit() and not after[0].gap:
                sign, following = after
                if sign.key == "." and following.key in (")", "-"):
                    length = 3
                elif following.gap:
                    length = 2 * (sign.key in (".", "/", ">"))
                else:  # "1.7c", but neither "3.7" nor "7.c"
                    is_short = len(following.key) == 1 or following.key.isdigit()
                    length = 2 * (sign.key == "." and not is_short)
        if length:
            text = "".join(part.text for part in words[index : index + length])
            next_number = str(int(word.key) + 1) if word.key.isdigit() else ""
            word = Word(text, LIST_NUMBER, word.gap)
        marked.append(word)
        index += length or 1
    return marked
