"""How the core's values draw themselves in a notebook."""

from typing import Any


def picture(value: Any) -> str:
    """The `_repr_svg_` of cards, views, states and games.

    This late import is the one place where the core reaches up to another layer.
    """
    from regicide.svg._table import notebook_picture

    return notebook_picture(value)
