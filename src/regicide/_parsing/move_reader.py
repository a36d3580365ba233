"""The one move that a text means, or else the question to ask about the moves that it may mean."""

import re
from collections.abc import Iterator
from contextlib import suppress

from regicide._core.actions import NAME, Action, Discard, FlipJester, Play, PlayJester, Use, Yield
from regicide._core.board import Phase
from regicide._core.cards import Rank, mask_of, set_of
from regicide._core.engine import legal_actions, why_illegal
from regicide._core.view import View
from regicide._errors import ParseError
from regicide._languages.letters import fold
from regicide._languages.messages import seat_label
from regicide._parsing.grammar import Chart, Problem, Values
from regicide._parsing.lexer import Word, joined, with_symbol
from regicide._parsing.meaning import Meaning, plausible
from regicide._parsing.reader import Reader, may_mean
from regicide._text import Voice

_CARD = r"(?:(?:[2-9AJQK]|10)[CDHS]|X[12])"
_NOTATION = re.compile(rf"(?!play X[12]$)(play|discard)((?: {_CARD})+)|play ({_CARD}) P(-?[0-9]+)")
_USE = re.compile(rf"do ({NAME.pattern})((?: {_CARD})*)(?: P(-?[0-9]+))?")


class MoveReader(Reader[Action]):
    shape = "{command}"

    def __init__(self, voice: Voice, view: View | None) -> None:
        self.view, self.offers = view, []
        if view is not None and view.rules._hooks.offers:
            self.offers = [action for action in legal_actions(view) if isinstance(action, Use)]
            self.unknown = "not_on_offer"
        super().__init__(voice, self.offers)

    def read(self, text: str) -> Action | None:
        # The notation comes first, because a language or a name may have its own use for "C",
        # "AS" or "P2".
        if text in ("yield", "flip"):
            return Yield() if text == "yield" else FlipJester()
        with suppress(ParseError):  # a card that is named twice is explained later
            if (found := _NOTATION.fullmatch(text)) and found[3]:
                return PlayJester(found[3], int(found[4]) - 1)
            if found:
                return Play(found[2]) if found[1] == "play" else Discard(found[2])
            if found := _USE.fullmatch(text):
                return Use(found[1], found[2], int(found[3]) - 1 if found[3] else None)
        return super().read(text)

    def decide(self, matches: list[Values], words: list[Word], chart: Chart) -> Action | None:
        meanings = [
            Meaning(values, words, self.view, self.offers)
            for values in matches
            if not any(v[0] == "chatter" and self._is_card(words, *v[2:], chart) for v in values)
        ]
        left = plausible(meanings)
        actions = list(dict.fromkeys(action for meaning in left for action in meaning.actions))
        is_sure = any(not m.doubt for m in left) and not any("request" in m.marks for m in left)
        if len(actions) == 1 and is_sure and all(meaning.actions for meaning in left):
            return actions[0]
        meanings.sort(key=lambda meaning: bool(meaning.doubt))
        problems = [m.problem for m in meanings if m.problem and "chatter" not in m.marks]
        if problems and (not actions or (problems[0].key == "other_player" and not is_sure)):
            raise problems[0]
        if not actions:
            return None
        # Of two moves, the one that spends fewer cards is the likelier and the safer.
        actions.sort(key=lambda action: (self._is_illegal(action), len(action.cards)))
        question = self._question(left, actions)
        raise Problem(question.key, actions, **question.facts)

    def _is_illegal(self, action: Action) -> bool:
        return bool(self.view and why_illegal(self.view, action))

    def _is_card(self, words: list[Word], start: int, end: int, chart: Chart) -> bool:
        """Whether a word that could be an ordinary one is clearly meant as a card."""
        said, kinds = joined(words[start:end]), set().union(*chart)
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
            return len(words) >= (2 if self.view and self.view.phase is Phase.PLAY else 4)
        # "King" is a card in "king" and "ace king", but perhaps not in "ok king" or "play 7, king".
        if kinds & {"{the}", "{before}", "{after}"} or kinds >= {"{verb}", ","}:
            return False
        return len(said) > 2 and fold(said) in [fold(self.voice.rank(rank)) for rank in Rank]

    def _question(self, left: list[Meaning], actions: list[Action]) -> Problem:
        """The question to ask about matches that leave several moves, or a doubtful one."""
        view, doubts = self.view, [meaning.doubt for meaning in left if meaning.doubt]
        wanted = [one for meaning in left for one in meaning.asked_for]
        if view and view.seat not in (None, view.turn) and not all(w.is_exact for w in wanted):
            return Problem("not_your_turn", turn=view.turn)
        if keys := [key for key in ("jester_or_flip", "which_offer", "no_offer") if key in doubts]:
            return Problem(keys[0])
        seats = sorted({action.next_seat for action in actions if isinstance(action, PlayJester)})
        if len(seats) > 1:
            return Problem("who_next", choices=[*map(self._label_and_name, seats)])
        if len({sum(one.text.lower() == "a" for one in m.asked_for) for m in left}) > 1:
            return Problem("ace_or_article")
        if all(meaning.asked_for == left[0].asked_for for meaning in left):
            differing = mask_of({c for a in actions for c in set_of(a._mask ^ actions[0]._mask)})
            for one in wanted:
                if one.cards & differing and one.size == 1:
                    return one._replace(cards=one.cards & differing).which()
        return Problem(next((doubt for doubt in doubts if doubt != "unsure"), "unsure"))

    def _label_and_name(self, seat: int) -> str:
        label, name = seat_label(seat), self.voice.seat(seat)
        return name if name.partition(" ")[0] == label else f"{label} ({name})"

    def in_parts(self, words: list[Word], chart: Chart) -> list[Action]:
        def unlikeliness(span: tuple[int, int]) -> tuple[bool, bool, int]:
            """Best is a part that has no ordinary word, then one with a verb, then a long one."""
            start, end = span
            is_ordinary = any("{ordinary}" in here for here in chart[start:end])
            return is_ordinary, "{order}" not in chart[start], start - end

        spans: dict[tuple[int, int], list[Values]] = {}
        for start, here in enumerate(chart):
            for end, values in here.get("{move}", ()):
                spans.setdefault((start, end), []).append(values)
        meant: list[Action] = []
        used: set[int] = set()
        for span in sorted(spans, key=unlikeliness):
            if used.isdisjoint(range(*span)):
                found = may_mean(self.decide, spans[span], words, chart)
                meant += found
                used.update(range(*span) if found else ())
        named = [values[0][1] - 1 for here in chart for _, values in here.get("{name}", ())]
        if named:
            meant.sort(key=lambda a: isinstance(a, PlayJester) and a.next_seat not in named)
        return sorted(meant, key=self._is_illegal)

    def spellings(self, move: Action) -> Iterator[str]:
        voice, key = self.voice, f"choice.{type(move).__name__}"
        if isinstance(move, Use):
            yield voice.offer(move)
            seat = [] if move.seat is None else [seat_label(move.seat)]
            parts = [voice.label(move.name), *map(with_symbol, move.cards), *seat]
            yield voice.say(key, move=" ".join(parts))
        elif isinstance(move, PlayJester):
            yield voice.say(key, card=move.card, seat=seat_label(move.next_seat))
        else:
            yield voice.say(key, cards=move.cards)
        yield str(move)
