"""The moves that a reading can stand for, and how far the view bears it out."""

from collections.abc import Sequence

from regicide._core.actions import Action, Discard, FlipJester, Play, PlayJester, Yield
from regicide._core.board import Phase
from regicide._core.cards import Card, Suit
from regicide._core.engine import why_illegal
from regicide._core.rules import RULEBOOK
from regicide._core.view import View
from regicide._languages.messages import quote
from regicide._parsing.hand import Misfit, Wanted, card_sets, wanted_by, without_headings
from regicide._parsing.lexicon import JESTERS
from regicide._parsing.matcher import Phrase

CARD_PHRASES = ("card", "group", "several", "no_spade", "suit_count")
_MOST_PLAYERS = 4
_HIGHEST_NUMBER = 10
_HIGHEST_PAIR = 5


class _NotThisReading(Exception):
    """The view rules out a reading that was only a possibility. There is nothing to explain."""


class Meaning:
    """One reading of a text, judged against the view.

    Attributes:
        actions: The moves that it can stand for. There are none if it makes no sense.
        misfit: Why it makes no sense, if that is worth telling.
        doubt: The key of the question to ask before acting on it, or "" if there is no need.
        wins: Whether a rule of thumb sets all other readings aside in its favour.
        far_fetched: Whether it counts only when its move is legal.
    """

    def __init__(self, phrases: list[Phrase], view: View | None, text: str) -> None:
        self.phrases, self.view, self.text = phrases, view, quote(text)
        self.kinds = {phrase.kind for phrase in phrases}
        self.tokens = [token for phrase in phrases for token in phrase.tokens]
        self.verbs = {token.verb for token in self.tokens if token.verb}
        # A move belongs to the seat to act, so the hand of any other seat says nothing about it.
        self.hand = frozenset(view.hand) if view is not None and view.seat == view.turn else None
        self.actions: list[Action] = []
        self.wanted: list[Wanted] = []
        self.seats: list[int] = []
        self.misfit: Misfit | None = None
        self.wins = "certain" in self.kinds
        self.far_fetched = "if_legal" in self.kinds
        self.doubt = "question" if "question" in self.kinds else ""
        if "doubt" in self.kinds or any(token.doubtful for token in self.tokens):
            self._ask("unsure")
        try:
            self.actions = self._read()
        except Misfit as misfit:
            self.misfit = misfit
        except _NotThisReading:
            self.wins = False
        if self.far_fetched and view is not None and self.hand is not None:
            self.actions = [action for action in self.actions if not why_illegal(view, action)]

    @property
    def is_held(self) -> bool:
        """Whether the hand could make this move, legal or not."""
        hand = self.hand
        return hand is None or any(hand.issuperset(action.cards) for action in self.actions)

    def _ask(self, key: str) -> None:
        self.doubt = self.doubt or key

    def _all(self, *kinds: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.kind in kinds]

    def _read(self) -> list[Action]:
        for phrase in self._all("actor"):
            if self.view is not None and _number(phrase) != self.view.turn + 1:
                raise Misfit("other_player", text=self.text)
        if "yield" in self.kinds:
            return [Yield()]
        if "flip" in self.kinds:
            return [FlipJester()]
        for phrase in self._all("target", "object", "maybe_object", "no_cards"):
            self._check_target(phrase)
        paying = self._is_paying()
        owed = self.view.enemy.attack if self.view is not None and self.view.enemy else None
        for phrase in self._all("owed"):  # "pay 10 with ..."
            if _number(phrase) == owed:
                self.wins = True
            else:
                self._ask("amount")

        self.wanted = self._wanted(paying)
        lone_jester = len(self.wanted) == 1 and self.wanted[0].cards <= JESTERS
        lone_jester = lone_jester and self.wanted[0].size == 1
        if lone_jester and (flips := self._flips()):
            return flips
        if self.kinds & {"seat", "seat_first"} or (lone_jester and not paying):
            if paying:
                raise _NotThisReading
            return self._jester_moves()

        sets = card_sets(self.wanted, self.hand)
        if self.hand is None and not all(one.is_exact for one in self.wanted):
            self._ask("unsure")
        for phrase in self._all("total"):
            sets = [cards for cards in sets if len(cards) == _number(phrase)]
            if not sets:
                raise Misfit("wrong_count", text=self.text)
        for phrase in self._all("amount", "aside", "maybe_amount"):
            self._check_amount(phrase, sets, paying, owed)
        if "then" in self.kinds and not paying:  # "7c then ad" may be this move and the next
            self._ask("unsure")
        if paying is None:
            self._ask("no_verb")
            return [kind(cards) for cards in sets for kind in (Play, Discard)]
        return [Discard(cards) if paying else Play(cards) for cards in sets]

    def _is_paying(self) -> bool | None:
        """Whether the cards are a payment. It is `None` when neither a verb nor a view says."""
        plays, pays = bool(self.verbs & {"play", "attack"}), "pay" in self.verbs
        if plays and pays:
            said = dict.fromkeys(quote(token.text) for token in self.tokens if token.verb)
            raise Misfit("two_moves", choices=tuple(said))
        if plays or pays:
            return pays
        if self.view is not None:
            return self.view.phase is Phase.DISCARD
        usual = self.verbs - {"either"}
        return usual == {"usually_pay"} if len(usual) == 1 else None

    def _wanted(self, paying: bool | None) -> list[Wanted]:
        if "everything" in self.kinds:
            if not self.hand:
                raise Misfit("no_cards", text=self.text)
            if self.view is not None and self.view.flips_left:  # a flip discards the hand too
                self._ask("unsure")
            return [Wanted(self.text, self.hand, len(self.hand))]
        wanted: list[Wanted] = []
        phrases = self._all(*CARD_PHRASES)
        for phrase in phrases:
            wanted += wanted_by(phrase)
            if not self._is_plausible(phrase.kind, wanted[-1], len(phrases) == 1, paying):
                raise _NotThisReading
        for index, phrase in enumerate(self.phrases):
            if phrase.kind == "slot":  # "la 2" may be the second card of the hand
                digits = self.phrases[index + 1].tokens[0].text
                if self.hand is None or not digits.isdigit() or int(digits) <= len(self.hand):
                    self._ask("unsure")
        return wanted if "if_legal" in self.kinds else without_headings(wanted, self.hand)

    def _is_plausible(self, kind: str, one: Wanted, alone: bool, paying: bool | None) -> bool:
        """Whether there is reason to take for a plural what is usually one card."""
        held = one.cards & (self.hand or frozenset())
        if kind == "suit_count":  # "two hearts"
            return alone and len(held) == one.size
        if kind == "no_spade":  # "5s"
            return len(held) > 1 and all(card.suit is not Suit.SPADES for card in held)
        if kind == "several" and self.hand is not None:  # "the 5s"
            return len(held) > 1
        if kind == "several":
            # A partner's hand may hold any pair, so this is no longer far-fetched.
            self.far_fetched = self.view is None and "mine" not in self.kinds
            return paying is not False or min(one.cards).rank <= _HIGHEST_PAIR
        return True

    def _check_target(self, phrase: Phrase) -> None:
        """Hold the words for the enemy against the real one. Only `target` cannot be a card."""
        named = [token for token in phrase.tokens if token.cards]
        enemy = self.view.enemy if self.view is not None else None
        cards = frozenset.intersection(*(token.cards for token in named)) if named else None
        if cards is None:
            fits = True
        elif enemy is None:  # "attack the jack" names an enemy, but "attack js" may play a card
            fits = phrase.kind == "target" or (len(named[0].text) > 3 or len(named) > 1)
        else:
            fits = enemy.card in cards
        if phrase.kind == "no_cards" and fits:
            self._ask("target")
            raise Misfit("no_cards", text=self.text)
        if fits:
            self.wins |= phrase.kind == "object"
        elif phrase.kind == "target":
            raise Misfit("wrong_target", text=quote(" ".join(token.text for token in named)))
        elif phrase.kind == "object" and not (cards and self.hand and cards <= self.hand):
            self._ask("target")
        else:
            raise _NotThisReading

    def _check_amount(
        self, phrase: Phrase, sets: list[frozenset[Card]], paying: bool | None, owed: int | None
    ) -> None:
        """An amount must be a number of this move. If it is not, the cards may be wrong too."""
        number = _number(phrase)
        rules = self.view.rules if self.view is not None else RULEBOOK
        worths = {rules.value(cards) for cards in sets}
        with_clubs = [cards for cards in sets if any(card.suit is Suit.CLUBS for card in cards)]
        damages = worths | {2 * rules.value(cards) for cards in with_clubs}
        if phrase.kind == "maybe_amount":
            if paying:
                fits = number == owed and max(worths) >= number
            else:
                fits = number in damages and ("attack" in self.verbs or number > _HIGHEST_NUMBER)
            if not fits and number <= _HIGHEST_NUMBER:
                raise _NotThisReading
        elif paying:
            fits = number in worths or (number <= max(worths) if owed is None else number == owed)
        else:
            enemy = self.view.enemy if self.view is not None else None
            kills = enemy is not None and number == enemy.health <= max(damages)
            fits = number in damages or kills
        if not fits:
            self._ask("amount")
        self.wins |= fits and phrase.kind == "aside"

    def _flips(self) -> list[Action]:
        """From a solo player, "jester" means a flip, unless a house rule has dealt them one."""
        view, seats = self.view, any(map(_has_number, self._all("seat", "seat_first")))
        if view is None or view.players > 1 or self.wanted[0].is_exact or seats:
            return []
        if "pay" in self.verbs or self._all("total", "amount", "owed", "maybe_amount"):
            return []
        if not (held := JESTERS & (self.hand or frozenset())):
            return [FlipJester()]
        if view.flips_left and not self.verbs & {"play", "attack"}:
            self._ask("jester_or_flip")
            paying = view.phase is Phase.DISCARD
            return [FlipJester(), Discard(min(held)) if paying else PlayJester(min(held), 0)]
        return []

    def _jester_moves(self) -> list[Action]:
        view = self.view
        everyone = range(view.players if view is not None else _MOST_PLAYERS)
        phrases = self._all("seat", "seat_first")
        named = {_number(phrase) - 1 for phrase in phrases if _has_number(phrase)}
        # Off turn, "me" could be the typist or the player whose move is being entered.
        says_me = any(token.role == "ME" for token in self.tokens)
        if says_me:
            named |= {view.turn} if view is not None and self.hand is not None else {*everyone}
        self.seats = sorted(named or everyone)
        for phrase in self._all("seat_first"):  # "Ana jester" may say who plays it
            is_number = any(token.role == "NUMBER" for token in phrase.tokens)
            if is_number and len(everyone) == 1:
                raise _NotThisReading
            if is_number or (view is not None and self.seats == [view.turn]):
                self.seats = list(everyone)
        self.wins |= self.seats == sorted(named) and not self.doubt
        cards = [min(cards) for cards in card_sets(self.wanted, self.hand)]
        if len(cards) > 1 and view is not None and not JESTERS & set(view.hand):
            cards = [c for c in cards if any(c in pool.cards for pool in view.pools)] or cards
        return [PlayJester(card, seat) for card in cards for seat in self.seats]


def contenders(meanings: Sequence[Meaning]) -> list[Meaning]:
    """The readings that are left when the rules of thumb and the hand have had their say."""
    if any(meaning.wins for meaning in meanings):
        meanings = [meaning for meaning in meanings if meaning.wins]
    left = [meaning for meaning in meanings if meaning.actions]
    left = [meaning for meaning in left if meaning.is_held] or left
    # Without the hand, a far-fetched reading is only one more choice when there is a question.
    likely = [m for m in left if not m.far_fetched or m.hand is not None]
    if len({action for meaning in likely for action in meaning.actions}) == 1:
        left = likely
    elif not likely:
        for meaning in left:
            meaning.doubt = meaning.doubt or "unsure"
    return left or [meaning for meaning in meanings if meaning.misfit]


def _has_number(phrase: Phrase) -> bool:
    return any(token.number is not None for token in phrase.tokens)


def _number(phrase: Phrase) -> int:
    return next(token.number for token in phrase.tokens if token.number is not None)
