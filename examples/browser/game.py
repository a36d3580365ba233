"""The game behind the page. It runs in the browser, and keeps nothing from one call to the next."""

import json
import random

import regicide as rg
from regicide import svg
from regicide.bots import expert_bot


def respond(text: str) -> str:
    """Answer the page's request with all that it must show. Both are JSON text."""
    request = json.loads(text)
    lang = (*rg.languages(request["languages"]), "en")[0]
    try:
        game = rg.from_code(request["code"]) if request["code"] else rg.Game(rg.new_game())
        said = ""
        if request["action"] is not None:
            game = game.play(rg.from_dict(request["action"], rg.Action))
            said = rg.describe(game.moves[-1].events, lang=lang)
        view = rg.observe(game.state, game.state.turn)
        picked = rg.CardSet(request["picked"])
        if request["hint"]:
            best = expert_bot(view, random.Random(0))
            picked, said = best.cards, rg.describe(best, lang=lang) + ". "
        selection = rg.select(view, picked)
    except rg.RegicideError as error:
        return json.dumps({"lang": lang, "error": rg.describe(error, lang=lang)})
    if picked and selection.actions:
        said += rg.describe(rg.preview(view, selection.actions[0]), lang=lang)
    elif picked and view.enemy and view.phase is rg.Phase.DISCARD:
        said = f"{selection.value} / {view.enemy.attack}"
    hand = [
        {
            "card": str(card),
            "picture": svg.card(card, lang=lang),
            "dim": selection.refusal(card) is not None,
        }
        for card in view.hand
    ]
    return json.dumps(
        {
            "lang": lang,
            "code": rg.to_code(game),
            "table": svg.table(rg.observe(game.state, None), lang=lang),  # without the hand
            "hand": hand,
            "picked": [str(card) for card in picked],
            "actions": [[rg.describe(a, lang=lang), rg.to_dict(a)] for a in selection.actions],
            "over": view.is_over,
            "said": said,
        }
    )
