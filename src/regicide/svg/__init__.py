"""Pictures of cards, tables and reviews, as SVG text. Added in 1.1.

Each function returns a whole SVG document with a title for screen readers. It has no script and
refers to nothing outside itself, so it is safe to put in a page, beside other pictures too.
"""

from regicide.svg._cards import card, cards
from regicide.svg._chart import chart
from regicide.svg._table import table

__all__ = ["card", "cards", "chart", "table"]
