"""The text of a share code: a list of small choices, packed into letters and digits.

A code is `R`, one character for its version, a number in base 62, and a checksum of six characters.
The number holds the choices in mixed radix: a choice among `n` things is one digit in base `n`.
So a move with four legal actions takes two bits, and a forced move takes none.
"""

import binascii
import math
import re
import string
import unicodedata

from regicide._errors import FormatError, translatable

MAX_CODE_LENGTH = 50_000  # without variants, the longest game needs under 40,000

_ALPHABET = string.digits + string.ascii_uppercase + string.ascii_lowercase
_PREFIX_LENGTH = 2
_CHECK_LENGTH = 6
_CODE = re.compile("[Rr][0-9][0-9A-Za-z]+")


class Writer:
    def __init__(self, version: int) -> None:
        self.version = version
        self._choices: list[tuple[int, int]] = []

    def choice(self, index: int, count: int) -> None:
        """Write one of `count` possibilities, counted from 0."""
        assert 0 <= index < count
        self._choices.append((index, count))

    def flag(self, value: bool) -> None:
        self.choice(value, 2)

    def number(self, value: int) -> None:
        """Write any number below 2**64. Small ones take less room."""
        self.choice(value.bit_length(), 65)
        self.choice(value, 1 << value.bit_length())

    def data(self, content: bytes) -> None:
        self.number(len(content))
        self.choice(int.from_bytes(content), 256 ** len(content))

    def text(self) -> str:
        number = 1  # this marks the end, so the reader notices if it reads too much or too little
        for index, count in reversed(self._choices):
            number = number * count + index
        if math.log(number, len(_ALPHABET)) >= MAX_CODE_LENGTH - _PREFIX_LENGTH - _CHECK_LENGTH:
            raise _too_long()
        body = f"R{self.version}{_in_base_62(number)}"
        return body + _checksum(body)


class Reader:
    """Reads the choices back in the order in which they were written."""

    def __init__(self, text: str) -> None:
        code = _code_in(text)
        self.version = int(code[1])
        if self.version not in (1, 2, 3):
            raise translatable(FormatError, "code.newer")
        self._number = 0
        for character in code[_PREFIX_LENGTH:-_CHECK_LENGTH]:
            self._number = self._number * len(_ALPHABET) + _ALPHABET.index(character)

    def choice(self, count: int) -> int:
        if not 0 < count <= self._number:
            raise translatable(FormatError, "code.damaged")
        self._number, index = divmod(self._number, count)
        return index

    def flag(self) -> bool:
        return bool(self.choice(2))

    def number(self) -> int:
        return self.choice(1 << self.choice(65))

    def data(self) -> bytes:
        if 8 * (size := self.number()) > self._number.bit_length():
            raise translatable(FormatError, "code.damaged")
        return self.choice(256**size).to_bytes(size)

    def finish(self) -> None:
        if self._number != 1:
            raise translatable(FormatError, "code.damaged")


def _code_in(text: str) -> str:
    """The one code in a text that has a right checksum.

    It is one word, or it is broken by spaces and reaches the next punctuation mark.
    """
    if len(text) > MAX_CODE_LENGTH:
        raise _too_long()
    # Chat programs add invisible characters, to break long words and to set the direction.
    text = "".join(character for character in text if unicodedata.category(character) != "Cf")
    broken = re.findall(r"(?<![0-9A-Za-z])[Rr]\s*[0-9][0-9A-Za-z\s]*", text)
    words = [*re.findall("[0-9A-Za-z]+", text), *("".join(run.split()) for run in broken)]
    candidates = set(filter(_CODE.fullmatch, words))
    codes = list(filter(_is_whole, candidates))
    if len(codes) == 1:
        return codes[0]
    if codes:
        fault = "code.several"
    elif any(map(_has_lost_its_case, candidates)):
        fault = "code.case"
    elif any(word.startswith("R") for word in candidates):
        fault = "code.damaged"
    else:
        fault = "code.not_a_code"
    raise translatable(FormatError, fault)


def _too_long() -> FormatError:
    return translatable(FormatError, "code.too_long", limit=f"{MAX_CODE_LENGTH:,}")


def _is_whole(code: str) -> bool:
    body = code[:-_CHECK_LENGTH]
    return code[0] == "R" and len(body) > _PREFIX_LENGTH and code == body + _checksum(body)


def _has_lost_its_case(code: str) -> bool:
    """A phone makes the first letter a capital again, so that one says nothing."""
    rest = code[_PREFIX_LENGTH:]
    return len(rest) > _CHECK_LENGTH and (rest.islower() or rest.isupper())


def _in_base_62(number: int) -> str:
    characters = []
    while number:
        number, digit = divmod(number, len(_ALPHABET))
        characters.append(_ALPHABET[digit])
    return "".join(reversed(characters))


def _checksum(body: str) -> str:
    """CRC-32 notices every change of one character, and every swap of two neighbours."""
    return _in_base_62(binascii.crc32(body.encode())).rjust(_CHECK_LENGTH, "0")
