"""`Variant`, the base class of house rules, and the names by which saved games find them."""

from __future__ import annotations

import inspect
import weakref
from abc import abstractmethod
from collections.abc import Iterable, Sequence, Set
from typing import ClassVar, Protocol

import attrs

import regicide as rg  # for the hooks' annotations, which name values that are built on this module
from regicide._checks import bounded, wrong_type
from regicide._core.actions import Action, Use
from regicide._core.cards import Card, Cards, CardSet, Suit
from regicide._errors import InvalidSetup
from regicide._languages.messages import quote

MAX_VARIANTS = 100
MAX_NAME_LENGTH = 100

SET_UP = ("castle", "tavern", "enemy", "accepts_deal")
_QUESTIONS = ("play_value", "active_suits", "power", "damage", "owed", "draw_limit")
_MOMENTS = ("on_reveal", "on_turn", "on_use", "on_play", "on_jester", "on_attack", "on_defeat")
IN_PLAY = (*_QUESTIONS, "offers", "forbids", *_MOMENTS)

# For each name, the class that has it, and the module and the file that defined that class.
_defined: dict[str, tuple[type[Variant], set[str]]] = {}
# The classes that had no name when they were made, oldest first. cloudpickle, with which Dask,
# joblib and Ray send a class to a worker, makes it empty and only then gives it its attributes.
_unnamed: weakref.WeakKeyDictionary[type[Variant], None] = weakref.WeakKeyDictionary()


@attrs.frozen
class Variant:
    """A house rule. Subclass it, give it a `name`, and override the hooks that you need.

    A subclass with fields is an `attrs.frozen` class. Its fields are numbers, bools, text, `None`,
    cards, sets of cards, suits, or tuples of those. A hook must depend only on those fields and on
    its arguments. Added in 1.2.

    >>> from regicide.variants import Variant
    >>> class WeakShields(Variant):
    ...     '''Shields count half.'''
    ...     name = "weak_shields"
    ...     def power(self, view, suit, amount):
    ...         return amount // 2 if suit is rg.Suit.SPADES else amount
    >>> state = rg.position(hands=["8S 9H"], enemy="JH", rules=rg.Rules(variants=[WeakShields()]))
    >>> rg.preview(state, rg.Play("8S")).shield
    4
    """

    name: ClassVar[str]
    """Its key in saved games. No other class may have the same name."""

    def __init_subclass__(cls) -> None:
        _check_hook_names(cls)
        if "name" in vars(cls):
            _register(cls)
        else:
            _unnamed[cls] = None

    # What players see

    def describe(self, lang: str = "en") -> str:
        """The rule in a sentence. By default, this is the first line of the class's docstring."""
        first_line = (type(self).__doc__ or "").strip().partition("\n")[0].strip()
        return first_line or self.name.replace("_", " ")

    def label_for(self, key: str, lang: str = "en") -> str | None:
        """The words for this variant's name, or for one of its offers, piles or memory keys.

        Return `None` for a key that you do not know. Without a label, players see the key with a
        space in place of each `_`. Added in 1.3.
        """
        return None

    def ability_of(self, card: Card, lang: str = "en") -> str | None:
        """What this variant gives a royal, in a few words, or `None`. Added in 1.3."""
        return None

    # Set-up

    def castle(self, cards: CardSet) -> Cards:
        """The royals to fight, at least one. Jacks come before Queens, and Queens before Kings."""
        return cards

    def tavern(self, cards: CardSet) -> Cards:
        """The cards that the Tavern starts with. They may include royals that are not fought."""
        return cards

    def enemy(self, card: Card, health: int, attack: int) -> tuple[int, int]:
        """A royal's health and attack, each at most 9,999. A health below 1 counts as 1."""
        return health, attack

    def accepts_deal(self, hands: tuple[CardSet, ...]) -> bool:
        """False to deal again. After 1,000 refusals, `new_game` raises `InvalidSetup`."""
        return True

    # Numbers and bans. A number below 0 counts as 0.

    def play_value(self, view: rg.View, cards: CardSet, amount: int) -> int:
        """What a play is worth, before its powers. It is not asked about payments. Added in 1.3."""
        return amount

    def active_suits(self, view: rg.View, cards: CardSet, suits: frozenset[Suit]) -> Set[Suit]:
        """The suits whose powers a play uses. Added in 1.3.

        `suits` has the cards' own suits, less one that immunity stops.
        """
        return suits

    def power(self, view: rg.View, suit: Suit, amount: int) -> int:
        """The cards healed, the cards drawn, the shield, or the extra damage of Clubs.

        It is not asked about a power that immunity stops, except Spades, which a Jester may free.
        """
        return amount

    def damage(self, view: rg.View, cards: CardSet, amount: int) -> int:
        """The damage of a play, after Clubs."""
        return amount

    def owed(self, view: rg.View, amount: int) -> int:
        """What the player must pay at this step 4 alone, after shields."""
        return amount

    def draw_limit(self, view: rg.View, seat: int, limit: int) -> int:
        """How far that seat draws, at most 10. A hand above it keeps its cards. Added in 1.3."""
        return limit

    def forbids(self, view: rg.View, action: Action) -> bool:
        """True to bar an action that would be legal. This hook sees the player's hand."""
        return False

    # Choices

    def offers(self, view: rg.View) -> Iterable[Use]:
        """At most 1,000 more actions for the seat to act, at step 1 or step 4. Added in 1.3.

        This hook sees the player's hand. Each card of an offer is in that hand, or is one that
        `Turn.move` could take.
        """
        return ()

    def on_use(self, turn: rg.variants.Turn, use: Use) -> None:
        """One of this variant's own offers was chosen. Added in 1.3.

        Afterwards the same step goes on, unless this hook ended it.
        """

    # Moments at which a variant may act

    def on_reveal(self, turn: rg.variants.Turn) -> None:
        """An enemy has been turned up. For the first enemy, this is after the deal."""

    def on_turn(self, turn: rg.variants.Turn) -> None:
        """Step 1 is about to begin, also in the first turn and after a kill. Added in 1.3."""

    def on_play(self, turn: rg.variants.Turn, cards: CardSet) -> None:
        """The powers of a play have acted, and its damage comes next."""

    def on_jester(self, turn: rg.variants.Turn) -> None:
        """A Jester has been played, and has ended the immunity."""

    def on_attack(self, turn: rg.variants.Turn) -> None:
        """Step 4 begins, and `owed` is asked next. A flip calls neither of them again."""

    def on_defeat(self, turn: rg.variants.Turn, card: Card, exact: bool) -> None:
        """A kill did not win the game, and the next enemy is still face down.

        The royal and the table have already moved. `turn.view.enemy` has health 0.
        """

    def _uses(self, hook: str) -> bool:
        """Whether a hook has to be called. A field that has a hook's name is not a hook."""
        method = getattr(type(self), hook)
        return inspect.isroutine(method) and method is not getattr(Variant, hook)

    def _acts_against(self, royal: Card) -> bool:
        """False promises that no hook does anything while this royal is the enemy."""
        return True


def _check_hook_names(kind: type[Variant]) -> None:
    for name in dir(kind):
        is_unknown = name.startswith("on_") and name not in _MOMENTS
        if is_unknown and inspect.isroutine(getattr(kind, name, None)):
            import difflib

            [nearest] = difflib.get_close_matches(name, _MOMENTS, n=1, cutoff=0)
            raise TypeError(
                f"{kind.__name__}.{name} is not a hook, so it would never be called. The nearest"
                f" hook is {nearest}. Give any other method a name that does not start with on_."
            )


class Fight(Protocol):
    """All that an `EnemyRule` may read when it is asked about a number or an action."""

    @property
    def enemy(self) -> rg.Enemy | None: ...


class EnemyRule(Variant):
    """A ready-made variant whose effects depend on the enemy alone.

    Its `power`, `damage` and `forbids` take a `Fight`, so no view has to be made for them. It makes
    no offer, and it never forbids all of a seat's actions.
    """

    __slots__ = ()

    @abstractmethod
    def forbids(self, view: Fight, action: Action) -> bool:
        """As in `Variant`, but from the enemy alone."""


def _register(kind: type[Variant]) -> None:
    name = kind.name
    if not isinstance(name, str):
        raise TypeError(f'{kind.__name__} needs a line such as name = "my_rule", with no type')
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InvalidSetup(f"a variant's name must have 1 to {MAX_NAME_LENGTH} characters")
    # One file can be run under two module names, such as `__main__` and its own.
    sources = {kind.__module__, getattr(inspect.getmodule(kind), "__file__", None) or ""} - {""}
    other, other_sources = _defined.get(name, (kind, sources))
    if other.__name__ != kind.__name__ or not sources & other_sources:
        raise InvalidSetup(
            f"{kind.__name__} cannot be named {quote(name)}:"
            f" that is the name of {other.__module__}.{other.__name__}"
        )
    _defined[name] = kind, sources


def defined_variants() -> dict[str, type[Variant]]:
    """The classes that the program has defined or has been sent, by name. The latest one counts."""
    for reference in _unnamed.keyrefs():  # a copy, since another thread may be sent a class
        if (kind := reference()) and isinstance(name := vars(kind).get("name"), str):
            _defined[name] = kind, {kind.__module__}
            _unnamed.pop(kind, None)
    return {name: kind for name, (kind, _) in _defined.copy().items()}


def variants_in_play(rules: rg.Rules) -> tuple[Variant, ...]:
    """The variants that do more than change the set-up."""
    return rules._hooks.in_play


def refuse_variants(caller: str, variants: Sequence[Variant]) -> None:
    """Raise an error if there are variants that the caller cannot follow."""
    if variants:
        raise InvalidSetup(f"{caller} cannot follow the variant {quote(variants[0].name)}")


def checked_variants(variants: Iterable[Variant]) -> tuple[Variant, ...]:
    """The variants as a tuple, if each is a value that can be compared and saved."""
    if isinstance(variants, str | set | frozenset) or not isinstance(variants, Iterable):
        raise wrong_type("variants", "a list of variants", variants)
    found = tuple(bounded("variants", variants, MAX_VARIANTS))
    if len(found) > MAX_VARIANTS:
        raise InvalidSetup(f"variants may have at most {MAX_VARIANTS} items")
    for variant in found:
        if not isinstance(variant, Variant):
            raise wrong_type("each of variants", "a Variant, such as Mulligan()", variant)
        kind = type(variant)
        if "name" not in vars(kind):
            raise InvalidSetup(f'{kind.__name__} needs a name of its own: name = "my_rule"')
        if vars(kind).get("__dataclass_fields__") or kind.__hash__ is None:
            raise TypeError(f"{kind.__name__} must be decorated with attrs.frozen")
        try:
            hash(variant)
        except TypeError as error:
            raise TypeError(f"each field of {kind.__name__} must be immutable ({error})") from None
    return found
