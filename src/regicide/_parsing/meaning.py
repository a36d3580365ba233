"""The moves that a match can stand for, and how well it fits the view."""

from regicide._core.actions import Action, Discard, FlipJester, Play, PlayJester, Use, Yield
from regicide._core.board import Phase
from regicide._core.cards import JESTERS, lowest_card, mask_of, set_of
from regicide._core.engine import why_illegal
from regicide._core.hooks import words_of
from regicide._core.lookahead.preview import preview
from regicide._core.refusals import Reason
from regicide._core.setup import position
from regicide._core.view import View, make_view
from regicide._parsing.grammar import Problem, Values
from regicide._parsing.lexer import Word
from regicide._parsing.matches import Match, Part, Wanted, card_sets

_ANY_VIEW = position(hands=["2C", "", "", ""], enemy="KS", immune=False)._acting_view()
"""A game in which to judge a move when there is no view: all seats, and no immunity."""


class Meaning(Match):
    """A match of a move, judged against the view.

    Attributes:
        actions: The moves that it can stand for. There are none if it makes no sense.
        problem: Why it makes no sense, if that is worth telling.
        doubt: The key of the question to ask before acting on it, or "" if there is no need.
        failed: Whether a detail does not fit, so that it counts only if no other match does.
        confirmed: Whether the view confirms an amount or a target that comes before the cards.
    """

    def __init__(self, values: Values, words: list[Word], view: View | None, offers: list[Use]):
        super().__init__(values, words)
        self.view, self.offers = view, offers
        # A move belongs to the seat to act, so the hand of any other seat says nothing about it.
        self.hand = None if view is None else view._acting_hand()
        self.everyone, self.enemy = range((view or _ANY_VIEW).players), view.enemy if view else None
        self.withs = self.marks.count("with")
        self.problem: Problem | None = None
        self.doubt = "unsure" if "ask" in self.marks or "unclear" in self.marks else ""
        self.failed = self.confirmed = False
        self.asked_for: list[Wanted] = []
        try:
            self.actions = self._read()
        except Problem as problem:
            self.actions, self.problem = [], problem
        if "rare" in self.marks and (self.failed or not self.is_legal()):
            self.actions, self.problem = [], None

    def is_held(self) -> bool:
        hand = self.hand
        return hand is None or any(isinstance(a, Use) or not a._mask & ~hand for a in self.actions)

    def is_legal(self) -> bool:
        """A move that a variant forbids counts too, so that the rules can say who forbids it."""
        return any(
            (self.view is None and isinstance(action, Discard))
            or why_illegal(self._holding(action), action) in (None, Reason.FORBIDDEN)
            for action in self.actions
        )

    def is_open(self) -> bool:
        """Whether it is an unclear phrase that could be meant here, though it names no move."""
        if "unclear" not in self.marks or self.failed or not self.problem:
            return False
        places = [part.number or 0 for part in self.all("place")]
        if self.hand is not None and any(place > self.hand.bit_count() for place in places):
            return False
        return self.problem.key == "no_cards" and ("enemy" not in self.marks or self.confirmed)

    def _holding(self, action: Action) -> View:
        """The view of the seat to act. Where its hand is unknown, it holds the action's cards."""
        if self.view is not None and self.hand is not None:
            return self.view
        board, cards = self.view or _ANY_VIEW, action._mask
        sizes = tuple(cards.bit_count() * (seat == board.turn) for seat in range(board.players))
        return make_view(board, board.turn, cards, sizes, ((cards, sizes, 0),))

    def _fail(self, key: str) -> None:
        self.failed, self.doubt = True, key

    def _read(self) -> list[Action]:
        view = self.view
        if view is not None and any(part.number != view.turn + 1 for part in self.all("actor")):
            raise Problem("other_player", turn=view.turn)
        self._check_targets()
        if "offer" in self.marks:
            return [*self._offers_meant()]
        if "yield" in self.marks or "flip" in self.marks:
            return [Yield() if "yield" in self.marks else FlipJester()]
        kinds = self._kinds()
        paying = kinds == [Discard]
        wanted = self.asked_for = self.wanted()
        if "everything" in self.marks:
            wanted.append(Wanted(self.text, self.hand or 0, None))
            self.doubt = self.doubt or "unsure" * bool(view and view.flips_left)  # it may be a flip
        if not wanted or not all(one.cards for one in wanted):
            raise Problem("no_cards")
        if "alone" in self.marks:
            return []
        if len(wanted) == 1 and not wanted[0].cards & ~JESTERS and wanted[0].size == 1:
            if flips := self._flips():
                return flips
            if not paying:
                return self._jester_moves()
        if "seat" in self.marks:
            return [] if paying else self._jester_moves()

        sets = card_sets(wanted, self.hand)
        if "several" in self.marks:  # "my 5s", but not "my 5S" or a hand with one 5
            for group in (one for one in wanted if not one.size):
                is_card = group.text[-1] == "S" and not self.text.isupper()
                sets = [s for s in sets if (s & group.cards).bit_count() > 1 and not is_card]
        if "exactly" in self.marks and len(sets) > 1:
            return []
        for part in self.all("total"):
            sets = [s for s in sets if not s & ~part.cards and s.bit_count() == part.number]
            if not sets:
                raise Problem("wrong_count")
        is_vague = self.hand is None and not all(one.is_exact for one in wanted)
        if is_vague or ("then" in self.marks and not paying):  # "7c then ad" may be two moves
            self.doubt = self.doubt or "unsure"
        if len(kinds) > 1:
            self.doubt = self.doubt or "no_verb"
        actions: list[Action] = [kind(set_of(cards)) for cards in sets for kind in kinds]
        for part in self.all("amount"):
            if not any(self._has_amount(action, part) for action in actions[:16]):
                self._fail("amount")
        return actions

    def _offers_meant(self) -> list[Use]:
        """A seat may be left out if only one fits, but an offer's cards must be named."""
        name = self.offers[self.all("offer")[0].number or 0].name
        offers = [offer for offer in self.offers if offer.name == name]
        offered = mask_of({card for offer in offers for card in offer.cards})
        sets = card_sets(self.wanted(), offered | (self.hand or 0))
        seats: list[int | None] = [*self._seats_named()] or [None, *self.everyone]
        near = [o for o in offers if o.seat in seats and any(not s & ~o._mask for s in sets)]
        exact = [o for o in near if o._mask in sets]
        exact = [o for o in exact if o.seat is None or Use(name, o.cards) not in exact]
        if "enemy" in self.marks:  # but a Jack may be the card or the player that an offer needs
            return [o for o in exact if o.seat is None]
        if not near:
            self._fail("no_offer")
        elif self.all("amount", "total"):  # only the variant knows what the number should be
            self._fail("amount")
        elif len(exact) != 1:
            self.doubt = "which_offer"
        return exact or near or offers

    def _kinds(self) -> list[type[Play | Discard]]:
        """Whether the cards are played or discarded: both, when neither a verb nor a view says."""
        plays, pays = "play" in self.marks, "discard" in self.marks
        verbs = self.all("verb")
        if plays and pays:
            raise Problem("two_moves")
        # "Discard 4 and discard 6" is one move. With two different verbs, it may not be.
        first = min((part.start for part in self.all("card", "group")), default=0)
        is_late = bool(verbs) and verbs[0].start > first and "unclear" not in self.marks
        if is_late or len({verb.text.lower() for verb in verbs}) > 1:
            self._fail("unsure")
        # In "burn 7c", the verb may be the name of an offer that cannot be used now.
        for variant in self.view.rules._hooks.offers if self.view and verbs else ():
            if not (plays or pays) or words_of(variant, "label_for", verbs[0].text.lower(), "en"):
                self.doubt = self.doubt or "unsure"
        if not plays and not pays and self.view is not None:
            return [Discard if self.view.phase is Phase.DISCARD else Play]
        if pays or ("mostly_discard" in self.marks and not plays):
            return [Discard]
        return [Play] if plays or "mostly_play" in self.marks else [Play, Discard]

    def _check_targets(self) -> None:
        for part in self.all("enemy"):
            if not self.enemy:  # "attack the jack" names an enemy, but "attack js" may play a card
                self.confirmed = "compact" not in self.marks
            elif self.enemy.card._bit & part.cards_in_suit():
                self.confirmed = True
            else:
                self._fail("target")

    def _has_amount(self, action: Action, part: Part) -> bool:
        """Whether the amount is a number of this move. If it is not, the cards may be wrong too."""
        assert part.number is not None
        enemy, worth = self.enemy, (self.view or _ANY_VIEW).rules.value(action.cards)
        if isinstance(action, Discard):
            self.confirmed |= enemy is not None and part.number == enemy.attack
            return part.number in (worth, enemy.attack) if enemy else part.number <= worth
        view = self._holding(action)
        if why_illegal(view, action):  # the rules will refuse it, and say why
            return self.view is not None or part.number == worth
        seen = preview(view, action)
        health = enemy.health if enemy and seen.defeats else worth
        powers = {seen.healed, seen.shield, sum(seen.drawn)} - {0}
        fits = part.number in (seen.value, seen.damage, health, *powers)
        self.confirmed |= fits and enemy is not None
        return fits

    def _flips(self) -> list[Action]:
        """From a solo player, "jester" means a flip, unless a house rule has dealt them one."""
        view = self.view
        if view is None or view.players > 1 or "discard" in self.marks:
            return []
        numbers = [part.number for part in self.all("seat", "amount", "total")]
        if self.asked_for[0].is_exact or any(number is not None for number in numbers):
            return []
        if not (held := JESTERS & (self.hand or 0)):
            return [FlipJester()]
        if not view.flips_left or "play" in self.marks:
            return []
        self.doubt, card = "jester_or_flip", lowest_card(held)
        return [FlipJester(), Discard(card) if view.phase is Phase.DISCARD else PlayJester(card, 0)]

    def _seats_named(self) -> list[int]:
        named = [part.number - 1 for part in self.all("seat") if part.number is not None]
        if "me" in self.marks:  # off turn, it could be the typist or the player whose move it is
            named += [self.view.turn] if self.view and self.hand is not None else self.everyone
        return named

    def _jester_moves(self) -> list[Action]:
        view, everyone, named = self.view, self.everyone, self._seats_named()
        if not named or (self.doubt and len(named) == 1):  # a seat that is mentioned comes first
            mentioned = [part.number - 1 for part in self.all("chatter") if part.number]
            named += [seat for seat in (*mentioned, *everyone) if seat in everyone]
        cards = card_sets(self.asked_for, self.hand)
        if len(cards) > 1 and view is not None and not JESTERS & view._hand:
            cards = [c for c in cards if any(c & pool[0] for pool in view._pools)] or cards
        return [PlayJester(lowest_card(c), seat) for c in cards for seat in dict.fromkeys(named)]


def plausible(meanings: list[Meaning]) -> list[Meaning]:
    """The matches that are still likely, given the hand and the way that people usually write.

    An unclear match is left even if it names no card, because it still raises a question.
    """
    left = [m for m in meanings if m.actions or m.is_open()]
    # An offer called "Pass" is meant wherever one cannot yield.
    if any("offer" in m.marks and not m.failed for m in left) and (view := left[0].view):
        left = [m for m in left if not all(m.failed or why_illegal(view, a) for a in m.actions)]
    # In "attack the jack with the ace", "with" joins no cards if the Jack is the enemy.
    for targeted in [m for m in left if m.confirmed and m.actions and "rare" not in m.marks]:
        left = [m for m in left if m.withs <= targeted.withs]
    # In "jester 2", the 2 is a seat.
    if any("seat" in m.marks and not m.doubt for m in left):
        left = [m for m in left if (m.all("seat", "offer") and not m.doubt) or "then" in m.marks]
    left = [m for m in left if not m.actions or m.is_held()] or left
    sound = [m for m in left if not m.failed and "ask" not in m.marks and m.actions]
    if not sound:
        return left

    def counts(rival: Meaning) -> bool:
        if rival.failed:  # but "pay 2 with 4c" and "attack the queen with 7c" may be slips
            is_other_target = rival.doubt == "target" and "compact" not in rival.marks
            is_slip = is_other_target or "discard" in rival.marks
            return is_slip and all(rival.withs < m.withs for m in sound)
        if "ask" in rival.marks and "unclear" not in rival.marks:
            return rival.is_legal() or not any(m.is_legal() for m in sound)
        return True

    return [m for m in left if counts(m)]
