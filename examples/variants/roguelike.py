"""A small roguelike: eight strong enemies and a boss, spells, and a shop after each kill.

    regicide play --rules examples/variants/roguelike.py

This one file is the whole game, in four languages, so you can copy it and make it your own.
"""

from collections.abc import Iterable

import regicide as rg
from regicide.variants import Castle, Mulligan, Stronger, Trait, Turn, Variant

PRICES = {"mending": 2, "insight": 2, "fireball": 3, "barrier": 3, "phoenix": 3, "blade": 5}
SHELVES = [  # a die chooses which of these the shop sells
    ("fireball", "insight", "blade"),
    ("fireball", "barrier", "mending"),
    ("fireball", "mending", "phoenix"),
    ("insight", "barrier", "phoenix"),
    ("insight", "mending", "blade"),
    ("barrier", "insight", "fireball"),
]

LANGUAGES = ("en", "es", "fr", "zh")
WORDS = {
    "rogue_magic": ("Magic", "Magia", "Magie", "魔法"),
    "rogue_magic.rule": (
        "You share your spells, and start with three. A spell is listed whenever it can help.",
        "Los hechizos son de todos, y al empezar hay tres. Cada uno aparece cuando puede servir.",
        "Vos sorts sont communs, et vous en avez trois au départ."
        " Un sort est proposé quand il peut servir.",
        "法术由全队共用，开局有三个。法术有用时才会列出。",
    ),
    "rogue_shop": ("Shop", "Tienda", "Boutique", "商店"),
    "rogue_shop.rule": (
        "After a kill, buy or leave the shop before you play on. A die chooses its stock."
        " A kill earns 2 gems, or 3 if it is exact, and you may save them. Prices: {prices}.",
        "Tras derrotar a un enemigo, compra o deja la tienda antes de seguir. Un dado decide qué"
        " vende. Ganas 2 gemas, o 3 con el daño exacto, y puedes ahorrarlas. Precios: {prices}.",
        "Après chaque ennemi vaincu, achetez ou sortez de la boutique avant de jouer. Un dé choisit"
        " son stock. Vous gagnez 2 gemmes, ou 3 au point près, et pouvez les garder."
        " Prix : {prices}.",
        "击败敌人后，先购买或离开商店，再继续出牌。商品由骰子决定。"
        "击败敌人获得2颗宝石，恰好击败获得3颗，宝石可以积攒。价格：{prices}。",
    ),
    "comma": (", ", ", ", ", ", "、"),
    "gems": ("Gems", "Gemas", "Gemmes", "宝石"),
    "leave": ("Leave the shop", "Dejar la tienda", "Sortir de la boutique", "离开商店"),
    "fireball.name": ("Fireball", "Bola de fuego", "Boule de feu", "火球"),
    "fireball.effect": ("10 damage", "10 de daño", "10 dégâts", "10点伤害"),
    "insight.name": ("Insight", "Visión", "Vision", "洞察"),
    "insight.effect": ("draw 3", "roba 3", "piochez 3 cartes", "抽3张牌"),
    "barrier.name": ("Barrier", "Barrera", "Barrière", "屏障"),
    "barrier.effect": ("attack −5", "ataque −5", "attaque −5", "攻击力−5"),
    "mending.name": ("Mending", "Remedio", "Remède", "疗愈"),
    "mending.effect": ("heal 15", "cura 15", "soigne 15 cartes", "治疗15张牌"),
    "blade.name": ("Blade", "Filo", "Lame", "利刃"),
    "blade.effect": (
        "every play is worth 1 more",
        "cada jugada vale 1 más",
        "chaque coup vaut 1 de plus",
        "每次出牌点数加1",
    ),
    "phoenix.name": ("Phoenix", "Fénix", "Phénix", "凤凰"),
    "phoenix.effect": (
        "survive an attack that you cannot pay",
        "sobrevive a un ataque que no puedes pagar",
        "survivez à une attaque impossible à payer",
        "挡下一次无力承受的攻击",
    ),
    "cast.label": ("{name} ({effect})",) * 3 + ("{name}（{effect}）",),
    "buy.label": (
        "Buy {name} ({price} gems: {effect})",
        "Comprar {name} ({price} gemas: {effect})",
        "Acheter {name} ({price} gemmes : {effect})",
        "购买{name}（{price}颗宝石，{effect}）",
    ),
}


def say(key: str, lang: str) -> str:
    """The words for a key. `es-MX` gets Spanish, and a language that is not here gets English."""
    code = lang.partition("-")[0]
    return WORDS[key][LANGUAGES.index(code) if code in LANGUAGES else 0]


def label(action: str, ware: str, lang: str) -> str:
    name, effect = say(f"{ware}.name", lang), say(f"{ware}.effect", lang)
    return say(f"{action}.label", lang).format(name=name, effect=effect, price=PRICES[ware])


def owned(view: rg.View, ware: str) -> int:
    return view.memory.get(f"own_{ware}", 0)


def gain(turn: Turn, key: str, count: int) -> None:
    turn.remember(key, turn.view.memory.get(key, 0) + count)


def on_sale(view: rg.View) -> list[str]:
    """The wares that the players can afford. The shop is open as long as there are any."""
    shelf = view.memory.get("_shelf", 0)
    wares = SHELVES[shelf - 1] if shelf else ()
    return [ware for ware in wares if PRICES[ware] <= view.memory.get("gems", 0)]


class Magic(Variant):
    """What the wares do. A Blade works by itself, and each of the others is cast once."""

    name = "rogue_magic"

    def on_reveal(self, turn: Turn) -> None:
        if turn.view.defeated == 0:
            for spell in ("fireball", "insight", "barrier"):
                gain(turn, f"own_{spell}", 1)

    def offers(self, view: rg.View) -> Iterable[rg.Use]:
        if on_sale(view) or not view.enemy:
            return []
        has_room = len(view.hand) < view.rules.hand_limits[view.players - 1]
        owed = view.enemy.attack if view.phase is rg.Phase.DISCARD else 0
        is_useful = {
            "fireball": True,
            "insight": has_room and view.tavern_size > 0,
            "barrier": owed > 0,
            "mending": len(view.discard) > 0,
            "phoenix": view.rules.value(view.hand) < owed,
        }
        return [rg.Use(spell) for spell in is_useful if is_useful[spell] and owned(view, spell)]

    def on_use(self, turn: Turn, use: rg.Use) -> None:
        gain(turn, f"own_{use.name}", -1)
        match use.name:
            case "fireball":
                turn.hurt(10)
            case "insight":
                turn.draw(turn.view.turn, 3)
            case "barrier":
                turn.change_enemy(attack=-5)  # unlike a shield, it works against Spades too
            case "mending":
                turn.heal(15)
            case "phoenix":
                turn.owe(0)

    def play_value(self, view: rg.View, cards: rg.CardSet, amount: int) -> int:
        return amount + owned(view, "blade")

    def describe(self, lang: str = "en") -> str:
        return say("rogue_magic.rule", lang)

    def label_for(self, key: str, lang: str = "en") -> str | None:
        if key in PRICES:
            return label("cast", key, lang)
        if (ware := key.removeprefix("own_")) in PRICES:
            return say(f"{ware}.name", lang)
        return say(key, lang) if key == self.name else None


class Shop(Variant):
    """Kills earn gems. While the shop is open, the player who made the kill buys or leaves."""

    name = "rogue_shop"

    def on_defeat(self, turn: Turn, card: rg.Card, exact: bool) -> None:
        gain(turn, "gems", 3 if exact else 2)
        turn.remember("_shelf", turn.roll(len(SHELVES)))

    def offers(self, view: rg.View) -> Iterable[rg.Use]:
        wares = on_sale(view)
        return [rg.Use("leave"), *(rg.Use(f"buy_{ware}") for ware in wares)] if wares else []

    def forbids(self, view: rg.View, action: rg.Action) -> bool:
        return not isinstance(action, rg.Use) and bool(on_sale(view))

    def on_use(self, turn: Turn, use: rg.Use) -> None:
        if use.name == "leave":
            turn.remember("_shelf", 0)
        else:
            ware = use.name.removeprefix("buy_")
            gain(turn, "gems", -PRICES[ware])
            gain(turn, f"own_{ware}", 1)

    def describe(self, lang: str = "en") -> str:
        prices = [f"{say(f'{ware}.name', lang)} {price}" for ware, price in PRICES.items()]
        return say("rogue_shop.rule", lang).format(prices=say("comma", lang).join(prices))

    def label_for(self, key: str, lang: str = "en") -> str | None:
        if key.startswith("buy_") and key[4:] in PRICES:
            return label("buy", key[4:], lang)
        return say(key, lang) if key in (self.name, "gems", "leave") else None


RULES = rg.Rules(
    solo_flips=1,
    variants=[
        Mulligan(),
        Castle("JC JD JH JS QC QD QH QS KS"),
        Stronger(health=12, attack=3),
        Stronger("KS", health=48),
        Trait("QC", rage=2),
        Trait("QD", mill=3),
        Trait("QH", regenerate=4),
        Trait("QS", armor=3),
        Magic(),
        Shop(),
    ],
)
