"""Variants that a test needs only once."""

import itertools

import regicide as rg
from regicide.variants import Variant

_numbers = itertools.count()
ZAP = rg.Use("zap")


def variant(**hooks):
    """A variant with these hooks, which are written without `self`."""
    name = f"test_{next(_numbers)}"
    members = {hook: staticmethod(function) for hook, function in hooks.items()}
    return type(name, (Variant,), {"name": name, **members})()


def rules_with(**hooks):
    return rg.Rules(variants=[variant(**hooks)])


def zap(act, use=ZAP, **hooks):
    """Rules with an offer that can be used once, and that calls `act` with the turn."""

    def on_use(turn, _):
        turn.remember("_used", 1)
        act(turn)

    def offers(view):
        return [] if view.memory.get("_used") else [use]

    return rules_with(offers=offers, on_use=on_use, **hooks)


def events_of(state, action, **options):
    return rg.apply_with_events(state, action, **options)[1]


def after(state, *moves, **options):
    """The state after some moves, each of which is an action, its notation or its cards."""
    for move in moves:
        action = rg.parse_action(str(move), rg.observe(state, state.turn))
        state = rg.apply(state, action, **options)
    return state


def offers_in(state):
    return [str(action) for action in rg.legal_actions(state) if isinstance(action, rg.Use)]
