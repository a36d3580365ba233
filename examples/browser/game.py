"""The game behind the page. It runs in the browser, and keeps nothing from one call to the next."""

import json
import random
from typing import Any
from urllib.parse import unquote

import regicide as rg
from regicide import svg
from regicide.bots import expert_bot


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
    picked: str = "",
    action: dict[str, Any] | None = None,
    undo: bool = False,
    hint: bool = False,
) -> dict[str, Any]:
    game = rg.from_code(unquote(code)) if code else rg.Game(rg.new_game())
    if action:
        game = game.play(rg.from_dict(action, rg.Action))
    if undo:
        game = game.undo()
    view = rg.observe(game.state, game.state.turn)

    def offer(move: rg.Action) -> dict[str, Any]:
        preview = rg.preview(view, move)
        return {
            "action": rg.to_dict(move),
            "label": rg.describe(move, lang=lang),
            "preview": rg.describe(preview, lang=lang),
            "doomed": preview.doomed,
        }

    best = expert_bot(view, random.Random(0)) if hint else None
    selection = rg.select(view, best.cards if best else picked)

    def in_hand(card: rg.Card) -> dict[str, Any]:
        refusal = selection.refusal(card)
        why = rg.describe(refusal, lang=lang) if refusal else ""
        return {"card": str(card), "picture": svg.card(card, lang=lang), "why": why}

    # The cards that were healed or drawn make a long list, and the table and the hand show them.
    events = game.moves[-1].events if game.moves else ()
    news = [event for event in events if not isinstance(event, rg.Healed | rg.Drew)]
    rulebook = rg.describe(rg.RULEBOOK, lang=lang).splitlines()
    rules = rg.describe(view.rules, lang=lang).splitlines()
    return {
        "code": rg.to_code(game),
        "table": svg.table(rg.observe(game.state, None), lang=lang),  # without the hand
        "hand": [in_hand(card) for card in view.hand],
        "picked": [str(card) for card in selection.cards],
        "worth": selection.value,
        "owed": view.enemy.attack if view.enemy and view.phase is rg.Phase.DISCARD else None,
        "withCards": [offer(move) for move in selection.actions if move.cards],
        "withoutCards": [offer(move) for move in rg.select(view).actions],  # to flip or to yield
        "hinted": offer(best) if best else None,
        "lastMove": rg.describe(news, lang=lang) if news else "",
        "houseRules": [rule for rule in rules if rule not in rulebook],
        "moves": len(game.moves),
        "solo": view.players == 1,
        "over": view.is_over,
    }
