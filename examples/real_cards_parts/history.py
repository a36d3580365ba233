"""The entries so far, which can be taken back or corrected."""

from dataclasses import dataclass
from typing import TypeAlias

import regicide as rg

from .entries import JESTERS, X1, X2, Entry, swapped, with_first_jester
from .score import Score
from .setup import BadInput, Setup
from .table import Table

Position: TypeAlias = Score | Table
MOST_ENTRIES = 2000


@dataclass(frozen=True)
class History:
    """It is immutable, so an entry or a correction that is refused loses nothing."""

    entries: tuple[Entry, ...]
    positions: tuple[Position, ...]
    """The game after each number of entries, from 0."""

    @classmethod
    def start(cls, setup: Setup) -> "History":
        return cls((), (Score(setup) if setup.use == "score" else Table.start(setup),))

    @property
    def now(self) -> Position:
        return self.positions[-1]

    def add(self, entry: Entry) -> "History":
        if len(self.entries) >= MOST_ENTRIES:
            raise BadInput("too_long", limit=MOST_ENTRIES)
        entry = with_first_jester(entry)
        return History((*self.entries, entry), (*self.positions, self.now.after(entry)))

    def undo(self) -> "History":
        if not self.entries:
            raise BadInput("nothing_to_undo")
        return History(self.entries[:-1], self.positions[:-1])

    def fix(self, wrong: rg.Card, right: rg.Card) -> "History":
        """Change the latest mention of a card, and replay all that came after it.

        A mistyped card may have been drawn and then played. So if changing the latest mention
        alone does not fit, the mention before it is changed too.
        """
        wrong = X1 if wrong in JESTERS else wrong
        mentions = [number for number, entry in enumerate(self.entries) if wrong in entry.cards]
        if not mentions:
            raise BadInput("bad_fix")
        errors = []
        for first in reversed(mentions[-2:]):
            history = History(self.entries[:first], self.positions[: first + 1])
            try:
                for entry in self.entries[first:]:
                    second_jester = right in JESTERS and X1 in entry.cards
                    history = history.add(swapped(entry, wrong, X2 if second_jester else right))
            except (BadInput, rg.RegicideError) as error:
                errors.append(error)
            else:
                return history
        raise BadInput("fix_does_not_fit") from errors[-1]
