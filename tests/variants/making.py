"""Variants that a test needs only once."""

import itertools

import regicide as rg
from regicide.variants import Variant

_numbers = itertools.count()


def variant(**hooks):
    """A variant with these hooks, which are written without `self`."""
    name = f"test_{next(_numbers)}"
    members = {hook: staticmethod(function) for hook, function in hooks.items()}
    return type(name, (Variant,), {"name": name, **members})()


def rules_with(**hooks):
    return rg.Rules(variants=[variant(**hooks)])


def events_of(state, action, **options):
    return rg.apply_with_events(state, action, **options)[1]
