"""What a notebook shows for each of the core's values. Their `_repr_svg_` calls this."""

import regicide as rg
from regicide.svg._cards import card, cards
from regicide.svg._table import open_table, table

_CARD_HEIGHT = 98


def picture(value: rg.Card | rg.CardSet | rg.View | rg.State | rg.Game) -> str:
    match value:
        case rg.Card():
            return card(value, height=_CARD_HEIGHT)
        case rg.CardSet():
            return cards(value, height=_CARD_HEIGHT)
        case rg.View():
            return table(value)
        case rg.State():
            return open_table(value)
        case rg.Game():
            return open_table(value.state)
