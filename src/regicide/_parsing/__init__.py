"""Typed moves and cards.

A wrong reading costs the player cards, while a question costs only a moment. So a text is acted on
only if all of it has one of the listed shapes, and if it can be only one move.

1. `lexer` cuts the text into words and signs.
2. `grammar` finds every *match*: a way in which the words fit one of the `shapes`. The shapes are
   the same in every language. The language's `table` gives their words, and the game its `names`.
3. `matches` works out which cards a match names, and `meaning` which moves it can stand for.
4. `move_reader` returns the move if exactly one is left. Otherwise `reader` raises a `ParseError`,
   whose choices are the moves that are left, or else those that a part of the text would be.

These modules are imported when the first text is read.
"""

from collections.abc import Sequence

from regicide._checks import check_type
from regicide._core.actions import Action
from regicide._core.cards import Card
from regicide._core.rules import RULEBOOK
from regicide._core.view import View
from regicide._text import Voice


def parse_action(
    text: str, view: View | None = None, *, lang: str = "en", names: Sequence[str] | None = None
) -> Action:
    """Read a move as people type it: `play AD 7S`, `7♠ a♦`, `both fives`, `jester Ana`.

    Only a command is read: a question, a remark or a report raises `ParseError`. A move that is
    clear but illegal is still returned, so that the rules can say what is wrong.

    >>> view = rg.observe(rg.position(hands=["AD 5C 5H QS", "2D"], enemy="JS"), 0)
    >>> rg.parse_action("attack the jack with both fives", view)
    Play('5C 5H')

    Args:
        text: At most 500 characters. `str(action)` is understood in every language.
        view: What the typist can see. Its phase tells a play from a payment. If it is the view of
            the seat to act, its hand fills in a missing suit, and its offers may be typed too.
        lang: One of `languages()`, for the words and for the error's message.
        names: What each seat is called, so that a Jester can name one.

    Raises:
        ParseError: The text is not a command, or it could be more than one move. The error's
            `choices` are the texts that the typist may have meant, with the likeliest first.
    """
    from regicide._parsing.move_reader import MoveReader

    rules = RULEBOOK if view is None else check_type("view", view, View).rules
    return MoveReader(Voice(lang, names, rules), view).parse(text)


def parse_cards(text: str, *, lang: str = "en") -> tuple[Card, ...]:
    """Read a list of cards as people type it. The order and any repeats are kept.

    >>> rg.parse_cards("ks, 2♥ and the ace of clubs")
    (<Card KS>, <Card 2H>, <Card AC>)

    Raises:
        ParseError: Something in the text is not a card, or could be more than one. The error's
            `choices` are the texts that the typist may have meant.
    """
    from regicide._parsing.list_reader import ListReader

    return ListReader(Voice(lang)).parse(text)
