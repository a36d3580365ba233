"""The game behind the page. It runs in the browser, and keeps nothing from one call to the next."""

import json
import random
from functools import partial
from typing import Any
from urllib.parse import unquote

import regicide as rg
from regicide import analysis, svg
from regicide.bots import expert_bot

HINT_SECONDS = 1  # the page waits while the reason for a hint is worked out
# The table and the hand show what these events tell, and a phone has little room for words.
ON_SCREEN = rg.Played | rg.Discarded | rg.Healed | rg.Drew | rg.Attacked | rg.TurnStarted


def respond(text: str) -> str:
    """Answer the page's request with all that it must show. Both are JSON text."""
    request = json.loads(text)
    try:
        return json.dumps(answer(**request))
    except rg.RegicideError as error:
        return json.dumps({"error": rg.describe(error, lang=request["lang"])})


def answer(
    code: str,
    lang: str,
    solo_name: str,
    picked: str = "",
    action: dict[str, Any] | None = None,
    undo: bool = False,
    hint: bool = False,
    why: bool = False,
) -> dict[str, Any]:
    game = rg.from_code(unquote(code)) if code else rg.Game(rg.new_game())
    if action:
        game = game.play(rg.from_dict(action, rg.Action))
    if undo:
        game = game.undo()
    view = rg.observe(game.state, game.state.turn)
    names = [solo_name] if view.players == 1 else None
    say = partial(rg.describe, lang=lang, names=names, rules=view.rules)

    def choice(move: rg.Action) -> dict[str, Any]:
        preview = rg.preview(view, move)
        return {
            "action": rg.to_dict(move),
            "label": say(move),
            "preview": say(preview),
            "doomed": preview.doomed,
        }

    best = expert_bot(view, random.Random(0)) if hint else None
    selection = rg.select(view, best.cards if best else picked)

    def in_hand(card: rg.Card) -> dict[str, Any]:
        refusal = selection.refusal(card)
        why = say(refusal) if refusal else ""
        return {"card": str(card), "picture": svg.card(card, lang=lang), "why": why}

    spectator = rg.observe(game.state, None)  # the page draws the hand itself, as buttons
    events = game.moves[-1].events if game.moves else ()
    news = [event for event in events if not isinstance(event, ON_SCREEN)]
    return {
        "code": rg.to_code(game),
        "table": svg.table(spectator, lang=lang, names=names),
        "hand": [in_hand(card) for card in view.hand],
        "picked": [str(card) for card in selection.cards],
        "worth": selection.value,
        "owed": view.enemy.attack if view.enemy and view.phase is rg.Phase.DISCARD else None,
        "withCards": [choice(move) for move in selection.actions if selection.cards],
        "withoutCards": [choice(move) for move in rg.select(view).actions],  # such as a flip
        "hinted": say(best) if best else "",
        "reason": say(analysis.explain(view, best, seconds=HINT_SECONDS)) if best and why else "",
        "lastMove": say(news),
        "houseRules": say(view.rules, differences=True),
        "rules": say(view.rules, full=True),
        "moves": len(game.moves),
        "solo": view.players == 1,
        "over": view.is_over,
    }
