"""Reading the notation of actions."""

import re

from regicide._core.actions import Action, Discard, FlipJester, Play, PlayJester, Yield
from regicide._core.errors import ParseError, check_type, quote


def parse_action(text: str) -> Action:
    """Read `str(action)` back, in any case."""
    match check_type("text", text, str).lower().split():
        case ["yield"]:
            return Yield()
        case ["flip"]:
            return FlipJester()
        case ["play", card, seat] if re.fullmatch(r"p[0-9]{1,2}", seat):
            return PlayJester(card, int(seat[1:]) - 1)
        case ["play", *cards] if cards:
            return Play(cards)
        case ["discard", *cards] if cards:
            return Discard(cards)
    raise ParseError(f"{quote(text)} is not a move. Try: play 7S, discard 3H 7S, yield or flip.")
