"""`parse_action` and `parse_cards`: the one move or list that a text means, or else a question."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice, product
from typing import Generic, TypeVar

from regicide._checks import check_type
from regicide._core.actions import Action, Discard, FlipJester, Play, PlayJester, Yield
from regicide._core.cards import Card
from regicide._core.engine import why_illegal
from regicide._core.view import View
from regicide._errors import ParseError
from regicide._languages.messages import quote, seat_label
from regicide._parsing import questions
from regicide._parsing.hand import Misfit, Wanted, wanted_by
from regicide._parsing.matcher import Phrase, match
from regicide._parsing.meaning import CARD_PHRASES, Meaning, contenders
from regicide._parsing.tagger import tag
from regicide._text import Voice

MAX_LENGTH = 500
MAX_CHOICES = 16

_CARD = r"(?:(?:[2-9AJQK]|10)[CDHS]|X[12])"
_CARDS_NOTATION = re.compile(rf"(?!play X[12]$)(play|discard)((?: {_CARD})+)")
_JESTER_NOTATION = re.compile(rf"play ({_CARD}) P(-?[0-9]+)")

T = TypeVar("T")


def parse_action(
    text: str, view: View | None = None, *, lang: str = "en", names: Sequence[str] | None = None
) -> Action:
    """Read a move as people type it: `play AD 7S`, `7♠ a♦`, `both fives`, `jester Ana`.

    A move that is clear but illegal is still returned, so that the rules can say what is wrong.

    >>> view = rg.observe(rg.position(hands=["AD 5C 5H QS", "2D"], enemy="JS"), 0)
    >>> rg.parse_action("attack the jack with both fives", view)
    Play('5C 5H')

    Args:
        text: At most 500 characters. `str(action)` is understood in every language.
        view: What the typist can see. Its phase tells a play from a payment. If it is the view of
            the seat to act, its hand also fills in a missing suit.
        lang: `"en"` or `"es"`, for the words and for the error's message.
        names: What each seat is called, so that a Jester can name one.

    Raises:
        ParseError: The text has a word that is not understood, or it could be more than one move.
            The error's `choices` are the texts that the typist may have meant.
    """
    if view is not None:
        check_type("view", view, View)
    return _MoveParser(Voice(lang, names), view).parse(text)


def parse_cards(text: str, *, lang: str = "en") -> tuple[Card, ...]:
    """Read a list of cards as people type it. The order and any repeats are kept.

    >>> rg.parse_cards("ks, 2♥ and the ace of clubs")
    (<Card KS>, <Card 2H>, <Card AC>)

    Raises:
        ParseError: Something in the text is not a card, or could be more than one. The error's
            `choices` are the texts that the typist may have meant.
    """
    return _ListParser(Voice(lang)).parse(text)


class _Undecided(Exception, Generic[T]):
    """A text was not read. `candidates` are what it may have meant."""

    def __init__(self, misfit: Misfit, candidates: Sequence[T] = ()) -> None:
        self.misfit, self.candidates = misfit, candidates


class _Parser(Generic[T]):
    """The steps that reading a move and reading a list of cards have in common."""

    rule: str

    def __init__(self, voice: Voice) -> None:
        self.voice = voice

    def parse(self, text: str) -> T:
        if len(check_type("text", text, str)) > MAX_LENGTH:
            raise self.voice.error("too_long", limit=MAX_LENGTH)
        try:
            return self.read(text.strip())
        except _Undecided as undecided:
            candidates = undecided.candidates or list(self.corrections(text))
            choices = self.choices(candidates)
            misfit = undecided.misfit
            if misfit.facts.get("choices") is questions.THE_CHOICES:
                shown = choices[: questions.MAX_SHOWN]
                misfit.facts["choices"] = tuple(quote(choice, 100) for choice in shown)
                if not shown:  # each would be over the limit of length
                    misfit = Misfit("too_vague", text=quote(text))
            raise self.voice.error(misfit.key, choices, **misfit.facts) from None

    def read(self, text: str) -> T:
        words, options = tag(text, self.voice)
        found = match(self.rule, options)
        if not found.readings:
            raise _Undecided(questions.why_no_reading(text, words, options, found, self.voice))
        return self.decide(text, found.readings)

    def corrections(self, text: str) -> Iterator[T]:
        """What the text means if its one unknown word is a misspelling."""
        word = questions.unknown_word(*tag(text, self.voice))
        for near in questions.near_words(word, self.voice) if word else ():
            assert word is not None
            with suppress(_Undecided):
                yield self.read(re.sub(rf"\b{word.text}\b", near.replace("\\", ""), text, count=1))

    def choices(self, candidates: Sequence[T]) -> list[str]:
        """A text for each candidate: in the typist's language if that is clear, or in notation."""
        texts = []
        for candidate in list(dict.fromkeys(candidates))[:MAX_CHOICES]:
            for text in self.spellings(candidate):
                with suppress(_Undecided):
                    if len(text) <= MAX_LENGTH and self.read(text) == candidate:
                        texts.append(text)
                        break
        return texts

    def decide(self, text: str, readings: list[list[Phrase]]) -> T:
        raise NotImplementedError

    def spellings(self, candidate: T) -> Iterator[str]:
        raise NotImplementedError


class _MoveParser(_Parser[Action]):
    rule = "move"

    def __init__(self, voice: Voice, view: View | None) -> None:
        super().__init__(voice)
        self.view = view

    def read(self, text: str) -> Action:
        # The notation comes first, because a language or a name may have its own use for "C",
        # "AS" or "P2".
        if found := _JESTER_NOTATION.fullmatch(text):
            return PlayJester(found[1], int(found[2]) - 1)
        if found := _CARDS_NOTATION.fullmatch(text):
            with suppress(ParseError):  # a card that is named twice is explained below
                return Play(found[2]) if found[1] == "play" else Discard(found[2])
        return super().read(text)

    def decide(self, text: str, readings: list[list[Phrase]]) -> Action:
        meanings = [Meaning(reading, self.view, text) for reading in readings]
        left = contenders(meanings)
        actions = list(dict.fromkeys(action for meaning in left for action in meaning.actions))
        if not actions:
            left.sort(key=lambda meaning: (meaning.far_fetched, bool(meaning.doubt)))
            misfit = left[0].misfit if left else None
            raise _Undecided(misfit or Misfit("unfinished", text=quote(text)))
        # "Attack the jack" names no card, but it must not play the Jack in the hand unasked.
        unfinished = [m for m in meanings if "no_cards" in m.kinds and m.doubt == "target"]
        if len(actions) == 1 and not unfinished and not all(meaning.doubt for meaning in left):
            return actions[0]
        if (view := self.view) is not None:
            actions.sort(key=lambda action: why_illegal(view, action) is not None)
        raise _Undecided(questions.what_to_choose(text, left + unfinished, self.voice), actions)

    def spellings(self, candidate: Action) -> Iterator[str]:
        say = self.voice.say
        match candidate:
            case Play(cards) | Discard(cards):
                yield say(f"choice.{type(candidate).__name__}", cards=cards)
            case PlayJester(card, seat):
                yield say("choice.PlayJester", card=card, seat=seat_label(seat))
            case Yield() | FlipJester():
                yield say(f"choice.{type(candidate).__name__}")
        yield str(candidate)


class _ListParser(_Parser[tuple[Card, ...]]):
    rule = "card_list"

    def decide(self, text: str, readings: list[list[Phrase]]) -> tuple[Card, ...]:
        lists: dict[tuple[Card, ...], None] = {}
        misfit, is_sure = None, False
        for reading in readings:
            kinds = {phrase.kind for phrase in reading}
            if "if_legal" in kinds:  # there is no move here that could be legal
                continue
            try:
                wanted = [one for p in reading if p.kind in CARD_PHRASES for one in wanted_by(p)]
            except Misfit as error:
                misfit = misfit or error
                continue
            lists |= dict.fromkeys(_lists(wanted))
            doubtful = any(token.doubtful for phrase in reading for token in phrase.tokens)
            is_sure |= not (doubtful or kinds & {"doubt", "question", "slot"})
            if len(readings) == 1:
                open_ = [one for one in wanted if one.size == 1 and not one.is_exact]
                misfit = questions.which_card(open_[0]) if open_ else None
        if len(lists) == 1 and is_sure:
            return next(iter(lists))
        if lists and (len(readings) > 1 or misfit is None):
            misfit = Misfit("unsure", text=quote(text), choices=questions.THE_CHOICES)
        raise _Undecided(misfit or Misfit("not_a_card", text=quote(text)), list(lists))

    def spellings(self, candidate: tuple[Card, ...]) -> Iterator[str]:
        yield ", ".join(
            self.voice.say("choice.card", card=card) if card.suit else str(card)
            for card in candidate
        )
        yield " ".join(str(card).replace("C", "♣").replace("S", "♠") for card in candidate)


def _lists(wanted: Sequence[Wanted]) -> Iterator[tuple[Card, ...]]:
    """The first few lists of cards that could be meant."""
    picks = []
    for one in wanted:
        sizes = [one.size] if one.size else range(2, len(one.cards) + 1)
        every = (cards for size in sizes for cards in combinations(sorted(one.cards), size))
        picks.append(list(islice(every, MAX_CHOICES)))
    for parts in islice(product(*picks), MAX_CHOICES):
        yield tuple(card for part in parts for card in part)
