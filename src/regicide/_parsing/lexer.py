"""Cut typed text into words and signs. Nothing here depends on the language."""

import re
from typing import NamedTuple
from unicodedata import category, normalize, numeric

from regicide._core.cards import DECK, Card, Rank, Suit
from regicide._languages.letters import ACCENT, fold


def with_symbol(card: Card) -> str:
    """A spelling that means this card in every language, such as `7♠`."""
    return str(card)[:-1] + card.suit.symbol if card.suit else str(card)


# Unicode has a character for each card, in rows by suit, with a Knight after each Jack.
_ROWS = dict(zip(Suit, [0x1F0D0, 0x1F0C0, 0x1F0B0, 0x1F0A0], strict=True))
_PLAIN = {
    _ROWS[card.suit] + card.rank + (card.rank > Rank.JACK): f" {with_symbol(card)} "
    for card in DECK
    if card.suit
}
_PLAIN |= dict.fromkeys(map(ord, "🃏🃟🂿"), " 🃏 ") | dict.fromkeys(map(ord, "’‘´"), "'")
_PLAIN |= dict.fromkeys(map(ord, "“«「【"), "[") | dict.fromkeys(map(ord, "”»」】"), "]")
_PLAIN |= dict.fromkeys(map(ord, "‐‑‒–—―"), "-") | {ord("🔟"): "10"}

_LIST_NUMBER = r"[0-9]{1,3}(?:\.?[)\]]|\.-|[./>](?=\s)|\.(?=\w\w)(?![0-9]+\b))(?=\W*\w)"
_FIRST_NUMBER = re.compile(rf"\s*(?:[(\[]?{_LIST_NUMBER}(?!\s*[(\[][0-9])|[a-d]\))")
_LATER_NUMBER = re.compile(rf"(?<!\S){_LIST_NUMBER}")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"[:;]-?[()]+|(?<!\S)(?:[:;]-?[dDpP3/]|\^_?\^)(?!\S)", " ☺ "),
        (r"(?<=[^\s(])\s*\(([0-9]+)\)", r" = \1"),  # "4c 6h (10)"
        (r"\(([^()]+)\)|\[([^\[\]]+)]|\{([^{}]+)}|<(\w[^<>]*)>", r" \1\2\3\4 "),
        (r"""(?<![^\W_])(\*{1,3}|__?|\|\||`+|["':])(?=\S)(.+?)(?<=\S)\1(?![^\W_])""", r" \2 "),
        (r"(?<!\S)[0-9]{1,3}\)", " ¶ "),
        (r"(?<=[0-9])[xX*](?=[0-9])(?!1(?!0))", " × "),  # "2x5", but not "2x1"
        (r"(?<=[^\W_])_(?=[^\W_])", "-"),
        (r"(?<=\s)[.!~](?=\s+\S)", "..."),  # by itself between words, it marks a gap
    ]
]
_UNSPACED = "\u0e00-\u0eff\u3040-\u9fff"  # in these scripts, each character counts as a word
_VOWEL_MARKS = "".join(c for c in map(chr, range(0x900, 0x1B80)) if category(c) in ("Mn", "Mc"))
_PIECE = re.compile(
    rf"""
      (?<!\S) (?: -[0-9]+ | <3 ) \b (?![♠-♧❤])   # kept whole, so that no part is read as a rank
    | (?<!\w) [0-9]+ [.:/] [0-9]+ \b (?![♠-♧❤])
    | (?: (?: [^\W_{_UNSPACED}] | [♠-♧❤] ) [{_VOWEL_MARKS}]* )+
    | [二三四五六七八九]? 十 [一二三四五六七八九]?    # one number, and not two or three cards
    | (?<=\w) ' (?i: s|d|t|m|ll|re|ve ) \b
    | [-=]+> | ~~ | ([-.,!?¡¿>&+=*])\1* | \S [{_VOWEL_MARKS}]*
    """,
    re.VERBOSE,
)
# The shapes know each kind of sign by one of its members.
_SIGNS = dict.fromkeys(";/\\|·•、،", ",") | dict.fromkeys("!¡~。।", ".") | {"&": "+", "¿": "?"}
_SIGNS |= dict.fromkeys([">", "=>", "-->", "==>", ">>", "→", "⇒", "➡"], "->")


class Word(NamedTuple):
    """A word or a sign."""

    text: str
    """As it was typed, with a space in front if there was one."""
    key: str
    """In lower case and without accents, to be looked up."""


def is_letters(text: str) -> bool:
    """Like `str.isalpha`, and a vowel mark counts as a letter."""
    return bool(text) and all(c.isalpha() or c in _VOWEL_MARKS for c in text)


def split(text: str) -> list[Word]:
    """The words and signs of a text, without paired quotes, brackets and emphasis.

    Each smiley becomes `☺`, and each number of a numbered list becomes `¶`.
    """
    if not text.isascii():
        # A raised or circled digit is a note or a list number, so it must not become a plain one.
        text = "".join("#" + c if category(c) == "No" else c for c in text)
        text = normalize("NFKC", text.translate(_PLAIN))
        # These invisible marks frame a keycap, join letters or set the direction.
        text = "".join(c for c in ACCENT.sub("", text) if category(c) not in ("Me", "Cf"))
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    if numbered := _FIRST_NUMBER.match(text):
        text = "¶ " + _LATER_NUMBER.sub(" ¶ ", text[numbered.end() :])
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return [
        Word(" " * text[: piece.start()][-1:].isspace() + piece[0], _key(piece))
        for piece in _PIECE.finditer(text)
    ]


def _key(piece: re.Match[str]) -> str:
    key = fold(piece[0])
    if "十" in key and len(key) > 1:
        tens, _, ones = key.partition("十")
        return f"{numeric(tens or '一'):.0f}{numeric(ones or '零'):.0f}"
    if piece[1] and len(key) > 1 and key not in _SIGNS:  # a run of one sign
        key = "..." if piece[1] in ".,-" else piece[1]
    return _SIGNS.get(key, key)


def joined(words: list[Word]) -> str:
    """The words as they were typed."""
    return "".join(word.text for word in words).strip()
