"""`Variant`, the base class of house rules, and the names by which saved games find them."""

import inspect
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar

import attrs

from regicide._checks import bounded, wrong_type
from regicide._core.actions import Action
from regicide._core.cards import Card, Cards, CardSet, Suit
from regicide._errors import InvalidSetup
from regicide._languages.messages import quote

if TYPE_CHECKING:
    from regicide._core.rules import Rules
    from regicide._core.variant_turn import Turn
    from regicide._core.view import View

MAX_VARIANTS = 100
MAX_NAME_LENGTH = 100

# For each name, the class that has it, and the module and the file that defined that class.
_defined: dict[str, tuple[type["Variant"], set[str]]] = {}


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

    # True promises that the hooks read only `enemy` and `players` of a view, and never forbid all
    # of a seat's actions. No real view has to be made for them, and previews can say more.
    _is_simple: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            _register(cls)

    def describe(self, lang: str = "en") -> str:
        """The rule in a sentence. By default, this is the first line of the class's docstring."""
        return (type(self).__doc__ or "").strip().partition("\n")[0].strip() or self.name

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

    def power(self, view: "View", suit: Suit, amount: int) -> int:
        """The cards healed, the cards drawn, the shield, or the extra damage of Clubs.

        It is not asked about a power that immunity stops, except Spades, which a Jester may free.
        """
        return amount

    def damage(self, view: "View", cards: CardSet, amount: int) -> int:
        """The damage of a play, after Clubs."""
        return amount

    def owed(self, view: "View", amount: int) -> int:
        """What the player must pay at this step 4 alone, after shields."""
        return amount

    def forbids(self, view: "View", action: Action) -> bool:
        """True to bar an action that would be legal. Only this hook sees the player's hand."""
        return False

    # Moments at which a variant may act

    def on_reveal(self, turn: "Turn") -> None:
        """An enemy has been turned up. For the first enemy, this is after the deal."""

    def on_play(self, turn: "Turn", cards: CardSet) -> None:
        """The powers of a play have acted, and its damage comes next."""

    def on_jester(self, turn: "Turn") -> None:
        """A Jester has been played, and has ended the immunity."""

    def on_attack(self, turn: "Turn") -> None:
        """Step 4 begins, and `owed` is asked next. A flip calls neither of them again."""

    def on_defeat(self, turn: "Turn", card: Card, exact: bool) -> None:
        """A kill did not win the game, and the next enemy is still face down.

        The royal and the table have already moved. `turn.view.enemy` has health 0.
        """

    def _uses(self, hook: str) -> bool:
        """Whether a hook has to be called. A field that has a hook's name is not a hook."""
        method = getattr(type(self), hook)
        return callable(method) and method is not getattr(Variant, hook)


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


def variant_class(name: str) -> type[Variant] | None:
    """The class that has this name, if the program has defined one."""
    return _defined[name][0] if name in _defined else None


def variants_in_play(rules: "Rules") -> tuple[Variant, ...]:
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
