"""What is told when a game is over: each seat's statistics, and the review."""

import functools
from typing import Any

import attrs

import regicide as rg
from regicide import svg
from regicide.analysis import Review, stats
from seats import names_of
from tables import Table


def result(table: Table, lang: str) -> dict[str, Any]:
    """A seat may have changed hands, so each move is told under the name of whoever made it."""
    game, found = table.game, table.review.answer
    players: list[dict[str, None]] = [{} for _ in table.seats]  # sets that keep their order
    for number, move in enumerate(game.moves):
        players[move.seat][names_of(table.seats, lang, number)[move.seat]] = None
    last_names = names_of(table.seats, lang, len(game.moves) - 1)
    return {
        "last_player": last_names[game.state.turn],
        "players": [list(names) or [last] for names, last in zip(players, last_names, strict=True)],
        "stats": [attrs.asdict(seat) for seat in stats(game)],
        "review": {"state": table.review.state} | (_review(table, found, lang) if found else {}),
    }


def _review(table: Table, review: Review, lang: str) -> dict[str, Any]:
    mistakes = []
    say = functools.partial(rg.describe, lang=lang, rules=table.game.state.rules)
    for number, verdict in enumerate(review.moves):
        if verdict.explanation:
            names = names_of(table.seats, lang, number)
            mistake = {
                "number": number + 1,
                "player": names[verdict.seat],
                "move": say(verdict.action, names=names),
                "chances": [verdict.chance, verdict.best_chance],
                "hand": [str(card) for card in verdict.view.hand],
                "enemy": say(verdict.view).splitlines()[0],
                "reason": say(verdict.explanation, names=names),
            }
            mistakes.append(mistake)
    games = min((verdict.games for verdict in review.moves), default=0)
    return {"chart": svg.chart(review, lang=lang), "games": games, "mistakes": mistakes}
