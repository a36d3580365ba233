"""What `regicide play` tells a player about their moves. It sees only that player's view."""

import random

from rich.text import Text

import regicide as rg
from regicide._cli.terminal.screen import Screen
from regicide.bots import expert_bot


def show_hint(view: rg.View, screen: Screen, rng: random.Random) -> None:
    action = expert_bot(view, rng)
    screen.show(screen.word("hint", move=screen.in_words(action)))
    screen.terminal.show_rows([(screen.move(action), effect(view, action, screen))])


def show_moves(view: rg.View, screen: Screen) -> None:
    """The moves with the fewest cards come first, and a yield or a flip comes last."""
    actions = sorted(rg.legal_actions(view), key=lambda a: (not a.cards, len(a.cards)))
    screen.terminal.show_rows([(screen.move(a), effect(view, a, screen)) for a in actions])


def show_choices(view: rg.View, choices: dict[str, rg.Action], screen: Screen) -> None:
    """List the readings of an unclear text, each beside the label that picks it."""
    rows = [(label, screen.move(a), effect(view, a, screen)) for label, a in choices.items()]
    screen.terminal.show_rows(rows)
    screen.show(screen.word("pick_choice" if len(rows) > 1 else "pick_only_choice"))


def effect(view: rg.View, action: rg.Action, screen: Screen) -> Text:
    """What an action would do, in red if it is certain to lose; or why it is not allowed."""
    try:
        preview = rg.preview(view, action)
    except rg.IllegalAction as error:
        return screen.terminal.text(screen.in_words(error), style="dim")
    return screen.terminal.text(screen.in_words(preview), style="red" if preview.doomed else "")


def loses_needlessly(view: rg.View, action: rg.Action) -> bool:
    """Whether this move is certain to lose while another move is not."""
    if not rg.preview(view, action).doomed:
        return False
    return not all(rg.preview(view, other).doomed for other in rg.legal_actions(view))
