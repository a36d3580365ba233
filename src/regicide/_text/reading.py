"""From words to the cards that they name, with the hand to settle what they leave open."""

from collections.abc import Iterator

from regicide._core.cards import Card, CardSet, Rank
from regicide._core.errors import ParseError, check_type, quote
from regicide._text.language import Voice
from regicide._text.words import MAX_LENGTH, Kind, Token, Word, fold, is_jester, lexicon, split


class Reader:
    """One text being read. `hand` is `None` where there is no view."""

    def __init__(self, text: str, voice: Voice, hand: CardSet | None) -> None:
        if len(check_type("text", text, str)) > MAX_LENGTH:
            raise voice.error("too_long", limit=MAX_LENGTH)
        self.text = quote(text.strip())
        self.voice = voice
        self.hand = hand
        self.lexicon = lexicon(voice.code)
        self.words = split(text)

    def use_notation(self) -> None:
        self.lexicon = lexicon("en")

    def tokens(self, words: list[Word]) -> list[Token]:
        tokens = []
        for index, word in enumerate(words):
            meaning = self.lexicon.read(word)
            if meaning is None:
                raise self.unknown(word.text, word.key)
            may_be_filler = word.key in self.lexicon.fillers and meaning[0].kind is Kind.RANK
            if not (may_be_filler and self._is_article(word, words[index + 1 :])):
                tokens += meaning
        return tokens

    def unknown(self, text: str, key: str) -> ParseError:
        import difflib

        if any(map(str.isdigit, key)):
            return self.voice.error("not_a_card", text=quote(text))
        known = {word: word for word in self.lexicon.known if len(word) > 2}
        known |= {fold(name[:40]): name for name in self.voice.names}
        if near := difflib.get_close_matches(key[:40], known, 2, 0.7):
            choices = tuple(quote(known[word]) for word in near)
            return self.voice.error("misspelt", text=quote(text), choices=choices)
        return self.voice.error("unknown", text=quote(text))

    def _is_article(self, word: Word, after: list[Word]) -> bool:
        """Tell the "a" of "a seven" from that of "a + 7", and ask about that of "a 7"."""
        kinds = [(self.lexicon.read(w) or [Token(Kind.FILLER, "")])[0].kind for w in after[:2]]
        if word.spaced and kinds[:1] == [Kind.VERB]:  # "voy a jugar"
            return True
        if not (word.spaced and after and kinds[0] in (Kind.RANK, Kind.CARD)):
            return False
        if (len(after[0].key) > 2 and after[0].key.isalpha()) or kinds[1:] == [Kind.OF]:
            return True
        if word.text.isupper() and word is not self.words[0]:
            return False
        if self.hand is None or any(card.rank is Rank.ACE for card in self.hand):
            raise self.voice.error("ace_or_article", text=quote(f"{word.text} {after[0].text}"))
        return word.text.islower()

    def cards(self, tokens: list[Token]) -> list[Card]:
        """The cards of tokens that are cards, ranks, suits and small words, in the order typed."""
        named = list(self._pair(tokens))
        if self.hand is not None:
            self._settle(named, set(self.hand))
        for token in named:
            if len(token.cards) > 1:
                if is_jester(token.cards):
                    raise self.voice.error("which_jester", text=quote(token.text))
                choices = tuple(sorted(token.cards))
                raise self.voice.error("which_card", text=quote(token.text), choices=choices)
        return [min(token.cards) for token in named]

    def _pair(self, tokens: list[Token]) -> Iterator[Token]:
        """Join each rank to the suit after it, or a suit that comes first to the rank after it."""
        queue = [t for t in tokens if t.kind not in (Kind.FILLER, Kind.OF, Kind.MYSELF)]
        kinds = [*(token.kind for token in queue), None]
        index, last_rank = 0, None
        while index < len(queue):
            token, taken = queue[index], 1
            if {token.kind, kinds[index + 1]} == {Kind.RANK, Kind.SUIT}:
                if token.kind is Kind.SUIT and last_rank:  # "5 of clubs and hearts 7"
                    raise self.voice.error("no_rank", text=quote(token.text))
                other, taken = queue[index + 1], 2
                last_rank = token if token.kind is Kind.RANK else None
                yield Token(Kind.CARD, f"{token.text} {other.text}", token.cards & other.cards)
            elif token.kind is Kind.SUIT and last_rank:  # "5 of clubs and hearts"
                yield Token(Kind.CARD, token.text, token.cards & last_rank.cards)
            elif token.kind is Kind.SUIT:
                raise self.voice.error("no_rank", text=quote(token.text))
            elif token.kind in (Kind.CARD, Kind.RANK):
                last_rank = None
                yield token
            else:
                raise self.voice.error("not_a_card", text=quote(token.text))
            index += taken

    def _settle(self, named: list[Token], hand: set[Card]) -> None:
        """Narrow each open card to those held and not otherwise named, while that decides any."""
        while True:
            free = hand - {min(token.cards) for token in named if len(token.cards) == 1}
            open_ = {n: token.cards & free for n, token in enumerate(named) if len(token.cards) > 1}
            for number, held in open_.items():
                token = named[number]
                alike = [n for n in open_ if open_[n] == held]
                if not held and not is_jester(token.cards):
                    key = "no_other" if token.cards & hand else "not_held"
                    raise self.voice.error(key, text=quote(token.text), choices=sorted(token.cards))
                # "5 5" is both of two 5s. The two Jesters do the same, so either will serve.
                if len(held) <= len(alike) or is_jester(token.cards):
                    named[number] = token._replace(cards=frozenset([min(held or token.cards)]))
                    break
            else:
                for number, held in open_.items():
                    named[number] = named[number]._replace(cards=held)
                return
