"""`parse_action` and `parse_cards`: which move the words make. Nothing is guessed or dropped."""

import re
from collections.abc import Sequence

from regicide._core.actions import Action, Discard, FlipJester, Play, PlayJester, Yield
from regicide._core.board import Phase
from regicide._core.cards import Card, Rank
from regicide._core.errors import check_type, quote, seat_label
from regicide._core.view import View
from regicide._text.language import Voice
from regicide._text.reading import Reader
from regicide._text.words import Kind, Token, Word, is_jester, split

_CARD = r"(?:(?:[2-9AJQK]|10)[CDHS]|X[12])"
_NOTATION = rf"(?:play|discard)(?: {_CARD})+|play {_CARD} P[0-9]+"
_SMALL = (Kind.FILLER, Kind.OF, Kind.MYSELF)


def parse_action(
    text: str, view: View | None = None, *, lang: str = "en", names: Sequence[str] | None = None
) -> Action:
    """Read a move as people type it: `play AD 7S`, `7♠ a♦`, `the queen`, `jester Ana`.

    A move that is well formed but illegal is read all the same, so that the rules can say why.

    Args:
        text: At most 500 characters. `str(action)` is read back in every language.
        view: The typist's view. It settles a missing verb, suit or Jester.
        lang: `"en"` or `"es"`, for the words and for the error's message.
        names: What each seat is called, so that a Jester can name one.

    Raises:
        ParseError: The text is misspelt, or could be more than one move. It names the choices.
    """
    if view is not None:
        check_type("view", view, View)
    voice = Voice(lang, names)
    reader = Reader(text, voice, None if view is None or view.seat is None else view.hand)
    if re.fullmatch(_NOTATION, text):  # where another language has its own use for "C" or "AS"
        reader.use_notation()
    return _Move(reader, view).read()


def parse_cards(text: str, *, lang: str = "en") -> tuple[Card, ...]:
    """Read cards as people type them, in the order typed, repeats included.

    Raises:
        ParseError: Something in the text is not exactly one card.
    """
    reader = Reader(text, Voice(lang), None)
    return tuple(reader.cards(reader.tokens(reader.words)))


class _Move:
    """The words of one move, sorted into its verbs, its Jester and the rest."""

    def __init__(self, reader: Reader, view: View | None) -> None:
        self.reader, self.voice, self.view = reader, reader.voice, view
        known = [reader.lexicon.read(word) or [] for word in reader.words]
        self.verbs = {token.verb for tokens in known for token in tokens if token.verb}
        jesters = (n for n, tokens in enumerate(known) if any(is_jester(t.cards) for t in tokens))
        self.jester_at = next(jesters, None)
        self.owing = view is not None and view.phase is Phase.DISCARD

    def read(self) -> Action:
        paying = "discard" in self.verbs or (self.owing and not self.verbs)
        if self.jester_at is not None and not paying and (move := self.jester_move(self.jester_at)):
            return move
        tokens = self.reader.tokens(self.reader.words)
        if len(self.verbs) > 1:
            said = dict.fromkeys(quote(token.text) for token in tokens if token.verb)
            raise self.voice.error("two_moves", choices=tuple(said))
        verb = min(self.verbs, default="")
        tokens = [token for token in tokens if token.kind is not Kind.VERB]
        rest = [token for token in tokens if token.kind not in _SMALL]
        if self.is_flip(verb, rest):
            return FlipJester()
        if verb in ("yield_", "flip"):
            if rest:
                raise self.voice.error("takes_no_cards", text=self.reader.text)
            return Yield()
        if not rest:
            raise self.voice.error("no_cards" if verb else "empty", text=self.reader.text)
        if verb == "play" and len(rest) == 2 and rest[0].kind is Kind.CARD and _is_seat(rest[1]):
            assert rest[1].number is not None
            return PlayJester(self.reader.cards(rest[:1])[0], rest[1].number - 1)

        cards = self.reader.cards(tokens)
        for index, card in enumerate(cards):
            if card in cards[:index]:
                raise self.voice.error("card_twice", card=card)
        if not verb and self.view is None:
            raise self.voice.error("no_verb", text=self.reader.text)
        return Discard(cards) if paying else Play(cards)

    def is_flip(self, verb: str, rest: list[Token]) -> bool:
        """So is a bare "jester" from a solo player, unless a house rule has dealt them one."""
        bare_jester = len(rest) == 1 and is_jester(rest[0].cards) and len(rest[0].cards) > 1
        if verb == "flip":
            return bare_jester or not rest
        view = self.view
        if not bare_jester or verb not in ("", "play") or view is None or view.players > 1:
            return False
        holds_one = any(card.rank is Rank.JESTER for card in view.hand)
        if holds_one and view.flips_left and not verb:
            raise self.voice.error("jester_or_flip", text=self.reader.text)
        return not holds_one

    def jester_move(self, at: int) -> Action | None:
        """A Jester and the seat that it names; `None` if the words say more than that."""
        seats, words = self.take_names(at)
        small = self.reader.lexicon.fillers | self.reader.lexicon.players
        # Before another word, "a" and "p" lead to the seat: "bromista a Ana", "jester p 2".
        tokens = self.reader.tokens([w for w in words if not (w.key in small and w.spaced)])
        rest = [token for token in tokens if token.kind not in (Kind.VERB, Kind.PLAYER, *_SMALL)]
        jester = next(token for token in rest if is_jester(token.cards))
        rest.remove(jester)
        # After the Jester, "pass" leads to the seat: "jester, and pass to Ana".
        yields = any(token.verb == "yield_" for token in tokens[: tokens.index(jester)])
        if any(token.number is None for token in rest) or yields or "flip" in self.verbs:
            return None
        seats |= {token.number - 1 for token in rest if token.number is not None}
        if not seats and self.view is not None:
            if self.view.players == 1 and self.is_flip(min(self.verbs, default=""), [jester]):
                return FlipJester()
            says_me = any(t.kind is Kind.MYSELF for t in tokens[tokens.index(jester) :])
            if (says_me or self.view.players == 1) and self.view.seat is not None:
                seats = {self.view.seat}
        if len(seats) != 1:
            everyone = range(self.view.players if self.view else 4)
            choices = tuple(map(self.seat_choice, sorted(seats) or everyone))
            raise self.voice.error("who_next", text=self.reader.text, choices=choices)
        return PlayJester(self.reader.cards([jester])[0], min(seats))

    def seat_choice(self, seat: int) -> str:
        label, name = seat_label(seat), self.voice.seat(seat)
        return name if name.partition(" ")[0] == label else f"{label} ({name})"

    def take_names(self, jester_at: int) -> tuple[set[int], list[Word]]:
        """The seats whose names are among the words, and the other words."""
        names = [[word.key for word in split(name[:100])] for name in self.voice.names]
        words, seats, others = self.reader.words, set(), []
        keys = [word.key.removesuffix("'s") for word in words]
        keys[jester_at] = ""
        index = 0
        while index < len(words):
            length = max((len(n) for n in names if keys[index : index + len(n)] == n), default=0)
            found = keys[index : index + length]
            seats |= {seat for seat, name in enumerate(names) if length and name == found}
            # A player called "P3" or "2" must not take the words of another seat in silence.
            if not length or self.reader.lexicon.seat_number(words[index].key) is not None:
                others.append(words[index])
            index += length or 1
        return seats, others


def _is_seat(token: Token) -> bool:
    return token.kind is Kind.SEAT and not token.text.isdigit()
