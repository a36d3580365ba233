"""The rules of the co-operative card game Regicide: `new_game`, `legal_actions`, `apply`."""

import importlib
import typing

from regicide import variants as variants  # so that games with the ready-made ones open
from regicide._core.actions import Action, Discard, FlipJester, Play, PlayJester, Use, Yield
from regicide._core.board import Medal, Outcome, Phase, Pool
from regicide._core.cards import DECK, Card, Cards, CardSet, Rank, Suit
from regicide._core.chance import CardRequest, Dealer, NeedCard, Pile, RandomDealer, ScriptedDealer
from regicide._core.enemy import Enemy
from regicide._core.engine import apply, apply_with_events, check_action, legal_actions, why_illegal
from regicide._core.events import (
    Attacked,
    CardShown,
    CardsLost,
    CardsMoved,
    Damaged,
    DieRolled,
    Discarded,
    Drew,
    EnemyChanged,
    EnemyDefeated,
    EnemyRevealed,
    Event,
    GameEnded,
    Healed,
    JesterFlipped,
    JesterPlayed,
    Played,
    PowerBlocked,
    Shielded,
    Triggered,
    TurnStarted,
    Used,
    Yielded,
    redact,
)
from regicide._core.hidden import determinize, observe
from regicide._core.lookahead.preview import Preview, preview
from regicide._core.refusals import IllegalAction, Reason
from regicide._core.rules import RULEBOOK, SIMPLIFIED, Rules
from regicide._core.setup import new_game, position
from regicide._core.state import State
from regicide._core.view import View
from regicide._errors import DealError, FormatError, InvalidSetup, ParseError, RegicideError
from regicide._text import describe, languages

if typing.TYPE_CHECKING:
    from regicide._core.game import Game, Move
    from regicide._core.lookahead.successors import successors
    from regicide._core.selection import Selection, select
    from regicide._language_files import add_language
    from regicide._parsing import parse_action, parse_cards
    from regicide._storage import from_code, from_dict, load, save, to_code, to_dict
    from regicide._tracking.score import enemy_after
    from regicide._tracking.tracker import Tracker
else:
    # Each of these is imported when it is first asked for, so that `import regicide` stays quick.
    _MODULES = {
        "_core.game": "Game Move",
        "_core.lookahead.successors": "successors",
        "_core.selection": "Selection select",
        "_language_files": "add_language",
        "_parsing": "parse_action parse_cards",
        "_storage": "from_code from_dict load save to_code to_dict",
        "_tracking.score": "enemy_after",
        "_tracking.tracker": "Tracker",
    }
    _LATE = {name: module for module, names in _MODULES.items() for name in names.split()}

    def __getattr__(name: str) -> object:
        if name not in _LATE:
            raise AttributeError(f"module 'regicide' has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"regicide.{_LATE[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LATE})


__version__ = "1.3.0"

__all__ = [
    "DECK",
    "RULEBOOK",
    "SIMPLIFIED",
    "Action",
    "Attacked",
    "Card",
    "CardRequest",
    "CardSet",
    "CardShown",
    "Cards",
    "CardsLost",
    "CardsMoved",
    "Damaged",
    "DealError",
    "Dealer",
    "DieRolled",
    "Discard",
    "Discarded",
    "Drew",
    "Enemy",
    "EnemyChanged",
    "EnemyDefeated",
    "EnemyRevealed",
    "Event",
    "FlipJester",
    "FormatError",
    "Game",
    "GameEnded",
    "Healed",
    "IllegalAction",
    "InvalidSetup",
    "JesterFlipped",
    "JesterPlayed",
    "Medal",
    "Move",
    "NeedCard",
    "Outcome",
    "ParseError",
    "Phase",
    "Pile",
    "Play",
    "PlayJester",
    "Played",
    "Pool",
    "PowerBlocked",
    "Preview",
    "RandomDealer",
    "Rank",
    "Reason",
    "RegicideError",
    "Rules",
    "ScriptedDealer",
    "Selection",
    "Shielded",
    "State",
    "Suit",
    "Tracker",
    "Triggered",
    "TurnStarted",
    "Use",
    "Used",
    "View",
    "Yield",
    "Yielded",
    "add_language",
    "apply",
    "apply_with_events",
    "check_action",
    "describe",
    "determinize",
    "enemy_after",
    "from_code",
    "from_dict",
    "languages",
    "legal_actions",
    "load",
    "new_game",
    "observe",
    "parse_action",
    "parse_cards",
    "position",
    "preview",
    "redact",
    "save",
    "select",
    "successors",
    "to_code",
    "to_dict",
    "why_illegal",
]
