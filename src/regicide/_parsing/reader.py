"""The one move or list of cards that a text means, or else the question to ask about it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import Generic, TypeVar

from regicide._checks import check_type
from regicide._core.actions import Action, Discard, FlipJester, Play, PlayJester, Use, Yield
from regicide._core.board import Phase
from regicide._core.cards import Card, Rank, cards_of
from regicide._core.engine import legal_actions, why_illegal
from regicide._core.view import View
from regicide._errors import ParseError
from regicide._languages.messages import Message, quote, seat_label
from regicide._parsing.grammar import Chart, Name, TooVague, Value, grammar_of
from regicide._parsing.hand import Problem, picks
from regicide._parsing.lexer import Word, fold, is_letters, joined, split
from regicide._parsing.meaning import MatchedShape, Meaning, contenders
from regicide._text import Voice

MAX_LENGTH = 500
MAX_CHOICES = 16
_MAX_SHOWN = 4
_MAX_WORDS_SEARCHED = 30

_CARD = r"(?:(?:[2-9AJQK]|10)[CDHS]|X[12])"
_NOTATION = re.compile(rf"(?!play X[12]$)(play|discard)((?: {_CARD})+)|play ({_CARD}) P(-?[0-9]+)")
_USE = re.compile(rf"do ([a-z][a-z0-9_]{{0,39}})((?: {_CARD})*)(?: P(-?[0-9]+))?")
_SPELLED = ("play", "discard", "use", "yield", "flip", "rank", "plural", "suit", "jester_card")
_THE_CHOICES = object()
"""Stands in the facts of a question for its first few choices, until they are written."""

T = TypeVar("T")


class _Undecided(Exception, Generic[T]):
    """A text was not read. `candidates` are what it may have meant."""

    def __init__(self, problem: Problem, candidates: Sequence[T] = ()) -> None:
        self.problem, self.candidates = problem, candidates


class _NoShape(Exception):
    """The words fit no shape."""


class _Reader(Generic[T]):
    """The steps that reading a move and reading a list of cards have in common."""

    shape: str

    def __init__(self, voice: Voice) -> None:
        self.voice = voice
        self.names = _names("{name}", enumerate((name[:100] for name in voice.names), 1))
        self.labels: dict[int, str] = {}

    def parse(self, text: str) -> T:
        try:
            if len(check_type("text", text, str)) > MAX_LENGTH:
                raise _Undecided(Problem("too_long", limit=MAX_LENGTH))
            try:
                return self.read(text.strip())
            except _NoShape:
                raise self.why_no_shape(text.strip()) from None
        except TooVague:
            problem, choices = Problem("too_vague", text=quote(text)), []
        except _Undecided as undecided:
            problem, choices = undecided.problem, self.choices(undecided.candidates)
        if problem.facts.get("choices") is _THE_CHOICES:
            shown = [quote(c, 100) for c in choices if not _USE.fullmatch(c)]  # it has a key
            problem.facts["choices"] = tuple(shown[:_MAX_SHOWN])
            problem = problem if shown else Problem("too_vague", text=quote(text))
        message = Message(f"parse.{problem.key}", problem.facts)
        raise ParseError(self.voice.tell(message), message, choices)

    def read(self, text: str) -> T:
        grammar = grammar_of(self.voice.language)
        words = grammar.split(text, self.names)
        chart = grammar.chart(words, self.names)
        if not words and self.shape == "{list}":
            return self.decide([()], words, chart)
        if self.shape not in chart[0]:
            raise _NoShape
        return self.decide([values for _, values in chart[0][self.shape]], words, chart)

    def choices(self, candidates: Sequence[T]) -> list[str]:
        """A text for each candidate: in the typist's language if that is clear, or in notation."""
        texts = []
        for candidate in list(dict.fromkeys(candidates))[:MAX_CHOICES]:
            for text in self.spellings(candidate):
                with suppress(_Undecided, _NoShape, TooVague):
                    if len(text) <= MAX_LENGTH and self.read(text) == candidate:
                        texts.append(text)
                        break
        return texts

    def candidates(self, text: str) -> Sequence[T]:
        """What a text means, or what it may mean."""
        try:
            return [self.read(text)]
        except _Undecided as undecided:
            return undecided.candidates
        except (_NoShape, TooVague):
            return []

    def why_no_shape(self, text: str) -> _Undecided[T]:
        """What is wrong with a text that fits no shape, and what was probably meant."""
        grammar = grammar_of(self.voice.language)
        words = grammar.split(text, self.names)[:_MAX_WORDS_SEARCHED]
        chart = grammar.chart(words, self.names, in_parts=True)
        kinds = {kind for here in chart for kind in here}
        for start, here in enumerate(chart):
            if "{not}" in here:
                said = joined(words[start : here["{not}"][-1][0]])
                return _Undecided(Problem("objection", text=quote(said)))

        named = {key for name, _, _ in self.names for key in name}
        unknown = next((w for w in words if not grammar.knows(w) and w.key not in named), None)
        typed = unknown.text.strip() if unknown else ""
        near = self.near_words(typed) if is_letters(typed) else []
        if meant := [one for word in near for one in self.candidates(text.replace(typed, word, 1))]:
            return _Undecided(
                Problem("misspelt", text=quote(typed), choices=[*map(quote, near)]), meant
            )
        meant = self.in_parts(words, chart)
        if not meant and near and fold(typed).startswith(fold(near[0])[:-1]):  # such as "passed"
            words = grammar.split(text.replace(typed, near[0], 1), self.names)[: len(words)]
            meant = self.in_parts(words, grammar.chart(words, self.names, in_parts=True))

        last = words[-1].text.strip() if words else ""
        if words and "{item}" not in chart[-2]:
            typed = typed or last * any(map(str.isdigit, last))
        if typed[:1].isalnum() and any(map(str.isdigit, typed)):
            problem = Problem("not_a_card", text=quote(typed))
        elif kinds & {"{yield}", "{flip}"} and "{item}" in kinds and not unknown:
            problem = Problem("takes_no_cards", text=quote(text))
        elif meant:
            key = "question" if "?" in kinds else "not_a_command"
            problem = Problem(key, text=quote(text), choices=_THE_CHOICES)
        elif unknown:
            problem = Problem("unknown", text=quote(typed if len(typed) > 1 else text))
        else:
            keys = {"{item}": "unfinished", "{suit}": "no_rank", "{verb}": "no_cards"}
            keys |= dict.fromkeys(["{before}", "{after}", "{pause}"], "empty")
            key = next(
                (key for kind, key in keys.items() if kind in kinds),
                "unknown" if words else "empty",
            )
            problem = Problem(key, text=quote(text))
        return _Undecided(problem, meant)

    def near_words(self, typed: str) -> list[str]:
        """The words for moves and cards, and the names, that a misspelt word is closest to."""
        import difflib

        grammar = grammar_of(self.voice.language)
        keys = [key for kind in _SPELLED for key in grammar.words.get(kind, ()) if len(key) > 2]
        known = {key: next(iter(grammar.spellings[key])) for key in keys}
        known |= {fold(name[:40]): name for name in (*self.voice.names, *self.labels.values())}
        return [known[key] for key in difflib.get_close_matches(fold(typed[:40]), known, 2, 0.7)]

    def in_parts(self, words: list[Word], chart: Chart) -> list[T]:
        """What the parts of a text would mean by themselves. A list of cards has no such guess."""
        return []

    def decide(self, readings: list[tuple[Value, ...]], words: list[Word], chart: Chart) -> T:
        raise NotImplementedError

    def spellings(self, candidate: T) -> Iterator[str]:
        raise NotImplementedError


class MoveReader(_Reader[Action]):
    shape = "{command}"

    def __init__(self, voice: Voice, view: View | None) -> None:
        super().__init__(voice)
        self.view = view
        legal = legal_actions(view) if view is not None and view.rules.variants else ()
        self.offers = [action for action in legal if isinstance(action, Use)]
        # Each name is known by the index of one of its offers.
        keys = {n: name for name, n in {o.name: n for n, o in enumerate(self.offers)}.items()}
        self.labels = {n: voice.label(key) for n, key in keys.items()}
        short = {n: re.split("[(（:：,，]", label)[0] for n, label in self.labels.items()}
        for texts in (self.labels, short, keys):  # where they clash, the earlier counts
            taken = {phrase for phrase, kind, _ in self.names if kind == "{offer}"}
            self.names += [
                name for name in _names("{offer}", texts.items()) if name[0] not in taken
            ]

    def read(self, text: str) -> Action:
        # The notation comes first, because a language or a name may have its own use for "C",
        # "AS" or "P2".
        if text in ("yield", "flip"):
            return Yield() if text == "yield" else FlipJester()
        if found := _NOTATION.fullmatch(text):
            if found[3]:
                return PlayJester(found[3], int(found[4]) - 1)
            with suppress(ParseError):  # a card that is named twice is explained below
                return Play(found[2]) if found[1] == "play" else Discard(found[2])
        if found := _USE.fullmatch(text):
            with suppress(ParseError):
                return Use(found[1], found[2], int(found[3]) - 1 if found[3] else None)
        return super().read(text)

    def decide(self, readings: list[tuple[Value, ...]], words: list[Word], chart: Chart) -> Action:
        meanings = [
            Meaning(values, words, self.view, self.offers)
            for values in readings
            if not any(v[0] == "aside" and self.is_card(words, v[2], v[3], chart) for v in values)
        ]
        left = contenders(meanings)
        actions = list(dict.fromkeys(action for meaning in left for action in meaning.actions))
        is_sure = any(not meaning.doubt for meaning in left)
        if len(actions) == 1 and is_sure and all(meaning.actions for meaning in left):
            return actions[0]
        problems = [
            m.problem
            for m in sorted(meanings, key=lambda m: bool(m.doubt))
            if m.problem and "aside" not in m.marks
        ]
        if problems and (not actions or (problems[0].key == "other_player" and not is_sure)):
            raise _Undecided(problems[0])
        if not actions:
            raise _NoShape
        # Of two readings, the one that spends fewer cards is the likelier and the safer.
        view = self.view
        actions.sort(key=lambda a: (bool(view and why_illegal(view, a)), len(a.cards)))
        raise _Undecided(self.question(left, actions), actions)

    def is_card(self, words: list[Word], start: int, end: int, chart: Chart) -> bool:
        """Whether a word that could be an ordinary one is clearly meant as a card."""
        said = joined(words[start:end])
        kinds = {kind for here in chart for kind in here}
        # "play 6d as" and "6d, As" are two cards in one spelling.
        last = start - 1 - (words[start - 1].key == "," and said.istitle())
        is_second = last >= 0 and "{card}" in chart[last] and re.fullmatch("(?i)a[cdhs]", said)
        is_alike = is_second and words[last].text[-1].islower() == said[-1].islower()
        if is_alike and ("{verb}" in kinds or said.istitle()):
            return True
        if len(said) <= 2 and said.isupper():  # "AH", unless the whole text is shouted
            return not any(w.text.isupper() and w.key.isalpha() and len(w.key) > 2 for w in words)
        if all("{card}" in here for here in chart[:-1]):
            # "ah 3c" is the usual play of an Ace, but "ah 10d" may pay with an Ace for nothing.
            is_play = self.view is not None and self.view.phase is Phase.PLAY
            return len(words) >= (2 if is_play else 4)
        # "King" is a card in "king" and "ace king", but perhaps not in "ok king" or "play 7, king".
        if kinds & {"{the}", "{before}", "{after}"} or kinds >= {"{verb}", ","}:
            return False
        return len(said) > 2 and fold(said) in [fold(self.voice.rank(rank)) for rank in Rank]

    def question(self, left: list[Meaning], actions: list[Action]) -> Problem:
        """The question to ask about readings that leave several moves, or a doubtful one."""
        text, view = left[0].text, self.view
        doubts = [meaning.doubt for meaning in left if meaning.doubt]
        wanted = [one for meaning in left for one in meaning.asked_for]
        is_off_turn = view is not None and view.seat not in (None, view.turn)
        if view is not None and is_off_turn and not all(one.is_exact for one in wanted):
            return Problem("not_your_turn", turn=view.turn)
        for key in ("jester_or_flip", "which_offer", "no_offer"):
            if key in doubts:
                return Problem(key, text=text, choices=_THE_CHOICES)
        seats = sorted({action.next_seat for action in actions if isinstance(action, PlayJester)})
        if len(seats) > 1:
            return Problem("who_next", text=text, choices=[self.seat(seat) for seat in seats])
        if len({sum(one.text.lower() == "a" for one in m.asked_for) for m in left}) > 1:
            return Problem("ace_or_article", text=text)
        if all(meaning.asked_for == left[0].asked_for for meaning in left):
            unsettled = 0
            for action in actions:
                unsettled |= action._mask ^ actions[0]._mask
            for one in wanted:
                if one.cards & unsettled and one.size == 1:
                    return one._replace(cards=one.cards & unsettled).which()
        key = next((doubt for doubt in doubts if doubt != "unsure"), "unsure")
        return Problem(key, text=text, choices=_THE_CHOICES)

    def seat(self, seat: int) -> str:
        label, name = seat_label(seat), self.voice.seat(seat)
        return name if name.partition(" ")[0] == label else f"{label} ({name})"

    def in_parts(self, words: list[Word], chart: Chart) -> list[Action]:
        spans: dict[tuple[int, int], list[tuple[Value, ...]]] = {}
        for start, here in enumerate(chart):
            for end, values in here.get("{move}", ()):
                spans.setdefault((start, end), []).append(values)

        def promise(span: tuple[int, int]) -> tuple[bool, bool, int]:
            """Best is a part that has no ordinary word, then one with a verb, then a long one."""
            start, end = span
            is_ordinary = any("{ordinary}" in here for here in chart[start:end])
            return is_ordinary, "{order}" not in chart[start], start - end

        meant: list[Action] = []
        used: set[int] = set()
        for start, end in sorted(spans, key=promise):
            if used.isdisjoint(range(start, end)):
                try:
                    found: Sequence[Action] = [self.decide(spans[start, end], words, chart)]
                except _Undecided as undecided:
                    found = undecided.candidates
                except _NoShape:
                    continue
                meant += found
                used.update(range(start, end) if found else ())
        mentioned = [v[0][1] - 1 for here in chart for _, v in here.get("{name}", ())]
        return sorted(
            meant,
            key=lambda a: (
                bool(self.view and why_illegal(self.view, a)),
                isinstance(a, PlayJester) and bool(mentioned) and a.next_seat not in mentioned,
            ),
        )

    def spellings(self, candidate: Action) -> Iterator[str]:
        key = f"choice.{type(candidate).__name__}"
        if isinstance(candidate, Use):
            voice, seat = self.voice, candidate.seat
            yield voice.offer(candidate)
            parts = [voice.label(candidate.name), *map(_with_symbol, candidate.cards)]
            yield voice.say(
                key, move=" ".join(parts if seat is None else [*parts, seat_label(seat)])
            )
        elif isinstance(candidate, PlayJester):
            yield self.voice.say(key, card=candidate.card, seat=seat_label(candidate.next_seat))
        else:
            yield self.voice.say(key, cards=candidate.cards)
        yield str(candidate)


class ListReader(_Reader[tuple[Card, ...]]):
    shape = "{list}"

    def decide(
        self, readings: list[tuple[Value, ...]], words: list[Word], chart: Chart
    ) -> tuple[Card, ...]:
        text = quote(joined(words))
        lists: dict[tuple[Card, ...], None] = {}
        problem, is_sure = None, False
        for reading in (MatchedShape(values, words) for values in readings):
            if "rare" in reading.marks:  # there is no move here that could be legal
                continue
            try:
                wanted = reading.wanted()
            except Problem as error:
                problem = problem or error
                continue
            ways = [
                picks(w.cards, [w.size] if w.size else range(2, 5))[:MAX_CHOICES] for w in wanted
            ]
            for masks in islice(product(*ways), MAX_CHOICES):
                lists[tuple(card for mask in masks for card in cards_of(mask))] = None
            is_sure |= "unclear" not in reading.marks
            if len(readings) == 1:
                problem = next((w.which() for w in wanted if w.size == 1 and not w.is_exact), None)
        if len(lists) == 1 and is_sure:
            return next(iter(lists))
        lists.pop((), None)
        if lists and (len(readings) > 1 or problem is None):
            problem = Problem("unsure", text=text, choices=_THE_CHOICES)
        raise _Undecided(problem or Problem("not_a_card", text=text), list(lists))

    def spellings(self, candidate: tuple[Card, ...]) -> Iterator[str]:
        say = self.voice.say
        yield ", ".join(say("choice.card", card=c) if c.suit else str(c) for c in candidate)
        yield " ".join(map(_with_symbol, candidate))


def _with_symbol(card: Card) -> str:
    return str(card)[:-1] + card.suit.symbol if card.suit else str(card)


def _names(kind: str, texts: Iterable[tuple[int, str]]) -> list[Name]:
    """Each name with its signs, and without them."""
    full = [(tuple(word.key for word in split(text[:MAX_LENGTH])), kind, n) for n, text in texts]
    return full + [(tuple(k for k in keys if k[0].isalnum()), kind, n) for keys, _, n in full]
