"""An advisor for a solo game with a real deck: say which cards come up, and it keeps the score."""

import argparse
import contextlib
import random
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import regicide as rg
from regicide.bots import expert_bot

# The advisor's own words, a file a language. Sentences about the game come from `describe`.
WORDS: dict[str, dict[str, str]] = {
    path.stem: tomllib.loads(path.read_text("utf-8"))
    for path in sorted(Path(__file__).with_name("real_cards_words").glob("*.toml"))
}


@dataclass(frozen=True)
class Entry:
    """One thing that the player told us: a move, or cards that came up."""

    action: rg.Action | None = None
    cards: tuple[rg.Card, ...] = ()


@dataclass
class Table:
    """Where the entries lead: a game, and perhaps a move that still waits for cards."""

    game: rg.Game | None = None
    action: rg.Action | None = None
    answers: list[rg.Card] = field(default_factory=list)
    need: rg.CardRequest | None = None


class Misfit(Exception):
    """A key of WORDS, and the cards that it is about."""


def attempt(table: Table, dealer: rg.Dealer) -> rg.Game:
    """The deal, or else the move that waits."""
    if table.game is None or table.action is None:
        return rg.Game(rg.new_game(dealer=dealer))
    return table.game.play(table.action, dealer=dealer)


def replay(entries: list[Entry]) -> Table:
    """A state never changes, so a move is simply tried again each time more cards are known."""
    table = Table()
    for entry in [Entry(), *entries]:
        table.action = entry.action or table.action
        table.answers += entry.cards
        dealer = rg.ScriptedDealer(table.answers)
        try:
            game = attempt(table, dealer)
        except rg.NeedCard as need:
            table.need = need.request
            continue
        except rg.DealError:
            raise Misfit("cannot", dealer.remaining[:1]) from None
        if dealer.remaining:
            raise Misfit("too_many", dealer.remaining)
        table = Table(game)
    return table


def fixed(entries: list[Entry], cards: tuple[rg.Card, ...]) -> list[Entry]:
    """The entries with the latest mention of `cards[0]` changed to `cards[1]`."""
    for number, entry in reversed(list(enumerate(entries))):
        if len(cards) == 2 and cards[0] in entry.cards:
            right = tuple(cards[1] if card == cards[0] else card for card in entry.cards)
            return [*entries[:number], Entry(cards=right), *entries[number + 1 :]]
    raise Misfit("bad_fix", ())


def cards_to_go(table: Table, pile: rg.Pile) -> int:
    """A rehearsal with any cards shows which questions are still to come."""
    asked = []

    def any_card(request: rg.CardRequest) -> rg.Card:
        asked.append(request.pile)
        return min(request.cards)

    attempt(table, any_card)
    return asked[len(table.answers) :].count(pile)


def advise(lang: str) -> None:
    words = WORDS[lang]
    entries: list[Entry] = []
    table, shown = replay(entries), None
    print(words["intro"])
    while True:
        if table.need is not None:
            prompt = words[table.need.pile].format(count=cards_to_go(table, table.need.pile))
        else:
            assert table.game is not None
            view = rg.observe(table.game.state, 0)
            if table.game != shown:
                show(table.game, lang)
            if view.is_over:
                return
            prompt, shown = words["move"], table.game

        text = input(prompt).strip()
        command, _, rest = text.lower().partition(" ")
        try:
            if command == words["quit"]:
                return
            if command == words["undo"]:
                changed, shown = entries[:-1], None
            elif command == words["fix"]:
                changed = fixed(entries, rg.parse_cards(rest, lang=lang))
            elif table.need is not None:
                cards = rg.parse_cards(text, lang=lang)
                changed = [*entries, Entry(cards=cards)] if cards else entries
            else:
                action = rg.parse_action(text, view, lang=lang) if text else advice(view)
                changed = [*entries, Entry(action)]
            table, entries = replay(changed), changed  # a refusal leaves both as they were
        except (rg.ParseError, rg.IllegalAction) as error:
            print(rg.describe(error, lang=lang))
        except Misfit as misfit:
            key, cards = misfit.args
            print(words[key].format(cards=rg.describe(rg.CardSet(cards), lang=lang)))


def advice(view: rg.View) -> rg.Action:
    return expert_bot(view, random.Random())


def show(game: rg.Game, lang: str) -> None:
    view = rg.observe(game.state, 0)
    for event in game.moves[-1].events if game.moves else ():
        if isinstance(event, rg.PowerBlocked | rg.Damaged | rg.EnemyDefeated):
            print(" ", rg.describe(event, lang=lang))
    print(f"\n{rg.describe(view, lang=lang)}")
    if view.enemy and view.enemy.shield:
        print(WORDS[lang]["shield"].format(shield=view.enemy.shield))
    if not view.is_over:
        action = advice(view)
        effect = (
            ""
            if isinstance(action, rg.Discard)
            else rg.describe(rg.preview(view, action), lang=lang)
        )
        print(WORDS[lang]["advice"].format(move=rg.describe(action, lang=lang), effect=effect))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lang", choices=WORDS, default="en")
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        advise(parser.parse_args().lang)
