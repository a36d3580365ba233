"""What `regicide play` tells a player about their moves. It sees only that player's view."""

import random
from collections.abc import Sequence
from itertools import count, groupby, product
from string import ascii_lowercase

from rich.text import Text

import regicide as rg
from regicide._cli.screen import Screen
from regicide.analysis import analyze, explain
from regicide.bots import expert_bot, rate_actions, warm_up

# The limits of `odds` and `why`: the fights against an enemy for each move, and the time in all.
_FIGHTS, _SECONDS = 4800, 3
_ENOUGH_GAMES = 20  # from fewer, `why` shows no chances: they would mislead


def show_hint(view: rg.View, screen: Screen, rng: random.Random) -> None:
    action = expert_bot(view, rng)
    screen.show(screen.word("hint", move=screen.in_words(action)))
    if words := effect(view, action, screen):
        screen.terminal.show_rows([(screen.move(action), words)])


def show_moves(view: rg.View, screen: Screen) -> None:
    """The moves with the fewest cards come first, then a yield or a flip, and then the offers."""
    actions = [action for action in rg.legal_actions(view) if not isinstance(action, rg.Use)]
    actions.sort(key=lambda action: (not action.cards, len(action.cards)))
    screen.terminal.show_rows([(screen.move(a), effect(view, a, screen)) for a in actions])
    show_offers(view, screen)


def offers_by_letter(view: rg.View, screen: Screen) -> dict[str, list[rg.Use]]:
    """The legal offers, grouped by name. The groups are called #a to #z, then #aa, and so on.

    A name keeps its letter from turn to turn, so that a habit never picks the wrong offer.
    """
    uses = [action for action in rg.legal_actions(view) if isinstance(action, rg.Use)]
    groups = {name: list(group) for name, group in groupby(uses, lambda use: use.name)}
    names = screen.offers_seen[view.turn]
    names += [name for name in groups if name not in names]
    letters = ("".join(word) for size in count(1) for word in product(ascii_lowercase, repeat=size))
    return {f"#{a}": groups[key] for a, key in zip(letters, names, strict=False) if key in groups}


def show_offers(view: rg.View, screen: Screen) -> None:
    """A row for each name. It says what the offer does, or in how many ways it can be used."""
    rows: list[tuple[str, str | Text, str | Text]] = []
    for letter, (use, *others) in offers_by_letter(view, screen).items():
        if others:
            ways = screen.word("offer_ways", count=len(others) + 1, example=screen.typed(use))
            rows.append((letter, screen.label(use.name), ways))
        else:
            rows.append((letter, screen.move(use), effect(view, use, screen)))
    if rows:
        are_all_offers = isinstance(rg.legal_actions(view)[0], rg.Use)
        screen.show(screen.word("offers_only" if are_all_offers else "offers"))
        screen.terminal.show_rows(rows)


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
    words = screen.in_words(preview)
    if view.phase is rg.Phase.PLAY and isinstance(action, rg.Use):  # such as a purchase
        words = words.replace(screen.terminal.speaker.say("preview.nothing"), "")
    return screen.terminal.text(words, style="red" if preview.doomed else "")


def loses_needlessly(view: rg.View, action: rg.Action) -> bool:
    """Whether this move is certain to lose while another move is not."""
    if not rg.preview(view, action).doomed:
        return False
    return not all(rg.preview(view, other).doomed for other in rg.legal_actions(view))


def show_odds(view: rg.View, own: rg.Action | None, screen: Screen) -> int:
    """Show the chances of the best moves and of `own`. Return how many games each comes from."""
    liked = [action for action, _ in rate_actions(view)[: 5 if warm_up(compile=False) else 3]]
    actions = liked if own is None or own in liked else [*liked[:-1], own]
    results = analyze(view, actions=actions, games=usual_games(view), seconds=_SECONDS)
    chances = [(action, report.win_rate) for action, report in results]
    _show_chances(view, chances, games := results[0][1].games, screen, hint=liked[0], own=own)
    # The far end of the widest interval: a chance may be off by about that much.
    margin = max(abs(end - r.win_rate) for _, r in results for end in r.interval)
    screen.show(screen.word("odds_margin", points=max(round(100 * margin), 2)))
    return games


def show_why(view: rg.View, own: rg.Action | None, screen: Screen) -> int:
    """Compare `own`, or else the hint, with another move. Return how many games were played."""
    hint = rate_actions(view)[0][0]
    found = explain(view, own or hint, games=usual_games(view), seconds=_SECONDS)
    chances = [(found.action, found.chance)]
    if found.versus is not None and found.versus_chance is not None:
        chances.append((found.versus, found.versus_chance))
    if found.games >= _ENOUGH_GAMES:
        _show_chances(view, chances, found.games, screen, hint=hint, own=own)
    screen.show(screen.in_words(found), style="bold")
    return found.games


def usual_games(view: rg.View) -> int:
    return _FIGHTS // (len(view.castle) + 1) // 100 * 100


def _show_chances(
    view: rg.View,
    chances: Sequence[tuple[rg.Action, float]],
    games: int,
    screen: Screen,
    **marked: rg.Action | None,
) -> None:
    rows = []
    for action, chance in chances:
        marks = [screen.word(f"is_{name}") + " " for name, move in marked.items() if move == action]
        meaning = screen.terminal.text(*marks, effect(view, action, screen))
        rows.append((screen.move(action), f"{chance:>4.0%}", meaning))
    screen.show(screen.word("odds", games=games))
    screen.terminal.show_rows(rows)
