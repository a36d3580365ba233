"""The expert under variants that act in play, which the kernel does not know.

The core lists the actions, and plays the real turn for each one, as `preview` does. What happened
there fills the `Effect` that `foresee` would. The features and the network are the usual ones.
"""

from collections.abc import Sequence

import regicide as rg
from regicide._core.drafts import replace
from regicide._core.enemy import with_owed
from regicide._core.hidden import best_case
from regicide._core.lookahead.doom import Attempt
from regicide._core.turn import TurnRunner
from regicide._kernel.ai.card_counts import count_cards
from regicide._kernel.ai.expert import LOSS, WIN, Workspace, score_effect, yield_would_stall
from regicide._kernel.ai.feature_values import fill_rules
from regicide._kernel.bits import count
from regicide._kernel.bridge import load_view, network_for, to_move
from regicide._kernel.rules.cards import CLUBS, SPADES, cheapest, suit_of, worth
from regicide._kernel.rules.effect import Effect
from regicide._kernel.rules.losing import GOES_ON, IS_DOOMED, LOSES, fate_of
from regicide._kernel.rules.moves import PLAY, Moves, add_move, kind_of
from regicide._kernel.rules.position import MAX_PLAYERS, Position, blocked_cards, next_seat
from regicide._kernel.rules.turn import cards_spent

# The real turn cannot prove every loss, since other cards might make a hook act in another way.
# These are the scores of a move that lost when it was tried, and of one that the usual rules doom.
_LIKELY_LOSS, _LIKELY_DOOMED = LOSS / 2, -1000.0


class RealTurn:
    """Scores the legal actions of one view, whose seat has a move to make."""

    def __init__(self, view: rg.View, actions: Sequence[rg.Action]) -> None:
        self._start, self._position = best_case(view), load_view(view)
        self._network, self._workspace = network_for(view.players), Workspace()
        self._actions = actions
        self._tried: dict[rg.Action, tuple[Attempt, list[rg.Event]]] = {}
        self._count_cards()

    def considered(self) -> dict[rg.Action, float]:
        """The scores of the actions that are worth a look, which are those of `consider`.

        If all of them lose, a variant may have barred the better ones, so the others are added.
        """
        scores = {a: self.score(a) for a in self._actions if not self._is_wasteful(a)}
        if max(scores.values(), default=LOSS) <= _LIKELY_DOOMED:
            is_repeat = scores and self._start.yielded[self._start.turn]
            others = [a for a in self._actions if not (is_repeat and isinstance(a, rg.Yield))]
            scores |= {a: self.score(a) for a in others if a not in scores}
        return scores

    def score(self, action: rg.Action) -> float:
        attempt, events = self._try(action, self._start)
        if attempt.runner.outcome is rg.Outcome.WON:
            return WIN
        position, effect = self._position, self._workspace.effect
        read_effect(position, to_move(action), attempt.runner, events, effect)
        if attempt.runner.outcome and not attempt.is_lost():
            return _LIKELY_LOSS
        fate = LOSES if attempt.runner.outcome else IS_DOOMED if attempt.is_doomed() else GOES_ON
        if fate == GOES_ON and fate_of(position, effect) != GOES_ON:
            return _LIKELY_DOOMED
        return score_effect(position, self._network, self._workspace, fate)

    def _try(self, action: rg.Action, start: rg.State) -> tuple[Attempt, list[rg.Event]]:
        if action not in self._tried:
            events: list[rg.Event] = []
            self._tried[action] = Attempt(start, action, start.turn, events), events
        return self._tried[action]

    def _is_wasteful(self, action: rg.Action) -> bool:
        if isinstance(action, rg.Discard) and (enemy := self._start.enemy):
            rest = action._mask ^ cheapest(action._mask)
            return worth(rest, self._position.rules.companion_value) >= enemy.attack
        if isinstance(action, rg.Yield):
            owed = _total(self._try(action, self._start)[1], rg.Attacked)
            return yield_would_stall(self._position, owed)
        return False

    def _count_cards(self) -> None:
        """Count as usual, and then correct what each play of the hand would do on a later turn."""
        position, counts, plays = self._position, self._workspace.counts, Moves()
        tried = self._try_plays()
        for cards in tried:
            add_move(plays, PLAY, cards, 0)
        count_cards(position, counts, plays)
        fill_rules(position, self._workspace.features)
        blocked, losses = blocked_cards(position), []
        usual = counts.play_damage_without_clubs if blocked & CLUBS else counts.play_damage
        for index, events in enumerate(tried.values()):
            losses.append(usual[index] - _total(events, rg.Damaged))
            for damages in (counts.play_damage, counts.play_damage_without_clubs):
                damages[index] = max(damages[index] - losses[-1], 0)
            if not blocked & SPADES:
                counts.play_shield[index] = _total(events, rg.Shielded)
        counts.lost_damage = max(losses, default=0)

    def _try_plays(self) -> dict[int, list[rg.Event]]:
        """The events of each play that the hand could make if this were step 1."""
        start, actions = self._start, self._actions
        if start.phase is rg.Phase.DISCARD and start.enemy:
            start = replace(start, phase=rg.Phase.PLAY, enemy=with_owed(start.enemy, None))
            actions = rg.legal_actions(start)
        return {a._mask: self._try(a, start)[1] for a in actions if isinstance(a, rg.Play)}


def _total(events: list[rg.Event], kind: type[rg.Damaged | rg.Shielded | rg.Attacked]) -> int:
    return sum([event.amount for event in events if isinstance(event, kind)])


def read_effect(
    position: Position, move: int, after: TurnRunner, events: list[rg.Event], effect: Effect
) -> None:
    """Fill in the effect of a move that did not win the game, from the turn that it led to."""
    seat, enemy = position.turn, after.enemy
    effect.kind, effect.spent = kind_of(move), cards_spent(position, move)
    effect.flips_left = after.flips_left
    effect.health, effect.attack = enemy.health, enemy.attack - enemy._owed_change
    effect.blocked = suit_of(enemy.card._bit) if enemy.immune else 0
    effect.held_back = enemy.held_back
    owes = after.phase is rg.Phase.DISCARD
    effect.owed = enemy.attack if owes else 0
    effect.next_turn = next_seat(position, seat) if owes else after.seat
    healed, takers = 0, list[int | None]()  # who got each card off the Tavern
    for event in events:
        if isinstance(event, rg.Drew):
            takers.append(event.seat)
        elif isinstance(event, rg.Healed):
            healed += len(event.cards)
        elif isinstance(event, rg.EnemyDefeated):
            effect.health = 0 if event.exact else -1
        elif isinstance(event, rg.CardsLost) and event.seat is None:
            takers += [None] * len(event.cards)
    effect.hand = position.hands[seat] & after.hands[seat] & ~effect.spent
    # A hook can also move the cards that this move gave up. Card counting does not cover those.
    effect.healed = min(healed, count(position.discard))
    effect.draws = min(len(takers), count(position.tavern) + effect.healed)
    effect.drawn[:] = [0] * MAX_PLAYERS
    for place, taker in enumerate(takers[: effect.draws]):
        if taker is not None:
            effect.drawn[taker] |= 1 << place
