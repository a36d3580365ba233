"""The list of cards that a text means."""

from collections.abc import Iterator
from itertools import islice, product

from regicide._core.cards import Card, cards_of
from regicide._parsing.grammar import Chart, Problem, Values
from regicide._parsing.lexer import Word, with_symbol
from regicide._parsing.matches import Match, subsets
from regicide._parsing.reader import MAX_CHOICES, Reader

CardList = tuple[Card, ...]


class ListReader(Reader[CardList]):
    shape = "{list}"

    def decide(self, matches: list[Values], words: list[Word], chart: Chart) -> CardList | None:
        if not matches:
            return None if words else ()
        lists: dict[CardList, None] = {}
        problem, is_sure = None, False
        found = [Match(values, words) for values in matches]
        for match in (m for m in found if "rare" not in m.marks):  # no move here could be legal
            try:
                wanted = match.wanted()
            except Problem as error:
                problem = problem or error
                continue
            ways = [subsets(one.cards, one.size)[:MAX_CHOICES] for one in wanted]
            for masks in islice(product(*ways), MAX_CHOICES):
                lists[tuple(card for mask in masks for card in cards_of(mask))] = None
            is_sure |= "unclear" not in match.marks
            problem = next((w.which() for w in wanted if w.size == 1 and not w.is_exact), problem)
        if len(lists) == 1 and is_sure:
            return next(iter(lists))
        lists.pop((), None)
        if problem is None or (lists and len(matches) > 1):
            problem = Problem("unsure" if lists else "not_a_card")
        raise Problem(problem.key, list(lists), **problem.facts)

    def spellings(self, cards: CardList) -> Iterator[str]:
        yield ", ".join(self.voice.say("choice.card", card=c) if c.suit else str(c) for c in cards)
        yield " ".join(map(with_symbol, cards))
