"""Build commands for a legal move, and talk about it, from a hand that invites mistakes.

The words are listed here again, so that the test does not share the parser's vocabulary.
"""

from typing import NamedTuple

import regicide as rg

NAMES = ["Ana", "Ben", "Jack", "Rey"]
ROYALS = [card for card in rg.DECK if rg.Rank.JACK <= card.rank <= rg.Rank.KING]

# Alternatives have "|" between them, and the words for ranks and suits are in card order.
WORDS = {
    "en": {
        "ranks": "ace two three four five six seven eight nine ten jack queen king jester",
        "plurals": "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings",
        "suits": "clubs diamonds hearts spades",
        "letters": "c d h s",
        "of": " of | ",
        "the": "|the |my ",
        "count": "two three four",
        "group": "{count} {plural}|{digit} {plural}|the {count} {plural}|{count} {short}",
        "pair": "both {plural}|both {short}|a pair of {plural}|pair of {short}",
        "risky group": "{digit} {short}|{count} {rank}|my {short}|{rank} x{digit}",
        "one": "one |1 |a ",
        "joiner": " and |, | + | & | plus ",
        "play": "{}|play {}|I'll play {}|attack with {}|use {}|throw {}|gonna play {}",
        "discard": "{}|discard {}|pay with {}|I pay with {}|use {}|toss {}|throw {}",
        "play amount": "{} for {n}|{} for {n} damage|deal {n} with {}|{} ({n} dmg)|{} = {n}",
        "discard amount": "pay {n} with {}|pay {n} damage with {}|{} to pay {n}|{} ({n})",
        "risky amount": "pay {n} {}|pay the {n} with {}|{n} with {}|{}, pay {n}",
        "play target": "attack {enemy} with {}|hit {enemy} with {}|{} on {enemy}|{} vs {enemy}",
        "discard target": "block {enemy} with {}|pay {enemy} with {}|discard {} against {enemy}",
        "seat": "{} {seat}|{} to {seat}|play {}, {seat} goes next|{} and then {seat}|{} -> {seat}",
        "player": "player ",
        "me": "{} me|{}, I go next|{} to myself",
        "yield": "pass|yield|I pass|skip my turn|I'll pass this time",
        "flip": "flip|flip a jester|new hand|use a joker for a new hand",
        "before": "|||ok |ok, |so |hmm... |please ",
        "after": "|||!|.| please|, thanks| :)",
        "verbs": "play {}|discard {}|pay with {}|use {}|attack with {}",
        "bare": "pass|yield|skip my turn|flip|flip a jester",
        "about a move": (
            "shall i {}|should i {}|must i {}|can i {}|do i {}|will i {}|did i {}|would you {}"
            "|why {}|what if i {}|if i {}|when i {}|i could {}|i might {}|i would {}"
            "|i always {}|i never {}|you {}|they {}|ben should {}|i was going to {}|i forgot to {}"
            "|i {} next turn|i'll {} later|{} if you can|{} and we lose|is it ok to {}|{}?"
        ),
        "about cards": (
            "i have {}|i want {}|i need {}|i drew {}|i played {}|i discarded {}|i used {}|i am {}"
            "|who has {}|is it {}|how about {}|nice, {}|{} would be good|{} is all i have|{} left"
            "|it was {}|ben has {}|ben played {}|{} last turn|keep {}|not {}|thanks for {}|+{}"
        ),
    },
    "es": {
        "ranks": "as dos tres cuatro cinco seis siete ocho nueve diez jota reina rey comodín",
        "plurals": (
            "ases doses treses cuatros cincos seises sietes ochos nueves dieces jotas reinas reyes"
        ),
        "suits": "tréboles|bastos diamantes|oros corazones|copas picas|espadas",
        "letters": "t d co p",
        "of": " de | d | ",
        "the": "|{el} |mi ",
        "count": "dos tres cuatro",
        "group": "{count} {plural}|{digit} {plural}|los {count} {plural}|los {count} {short}",
        "pair": "ambos {plural}|un par de {plural}|pareja de {rank}",
        "risky group": "{digit} {short}|{count} {rank}|los {rank}|{digit} {rank}",
        "one": "un |1 ",
        "joiner": " y |, | + | más ",
        "play": "{}|juego {}|voy a jugar {}|ataco con {}|echo {}|tiro {}|bajo {}",
        "discard": "{}|descarto {}|pago con {}|voy a pagar con {}|echo {}|boto {}|uso {}",
        "play amount": "{} por {n}|hago {n} de daño con {}|{} ({n} de daño)|{} = {n}",
        "discard amount": "pago {n} con {}|pago {n} de daño con {}|{} para pagar {n}|{} ({n})",
        "risky amount": "pago {n} {}|pago los {n} con {}|{n} con {}|{}, pago {n}",
        "play target": "ataco a {enemy} con {}|le pego a {enemy} con {}|{} contra {enemy}",
        "discard target": "pago a {enemy} con {}|descarto {} contra {enemy}",
        "seat": "{} {seat}|{} para {seat}|juego {} y sigue {seat}|{}, le toca a {seat}",
        "player": "jugador ",
        "me": "{} y sigo yo|{} para mí|{}, me toca",
        "yield": "paso|pasar|yo paso|paso mi turno|voy a pasar",
        "flip": "voltear|volteo un bromista|mano nueva|cambio de mano",
        "before": "|||vale |bueno, |pues |ok ",
        "after": "|||!|.| porfa|, gracias| x favor",
        "verbs": "juego {}|descarto {}|pago con {}|tiro {}|echo {}",
        "bare": "paso|pasa|me rindo|volteo un bromista|cambio de mano",
        "about a move": (
            "qué {}|que {}|y si {}|si {}|cuándo {}|por qué {}|a lo mejor {}|quizá {}|siempre {}"
            "|nunca {}|casi {}|ojalá, {}|dice que {}|{} y perdemos|{} si puedo|¿{}?"
        ),
        "about cards": (
            "tengo {}|quiero {}|necesito {}|me queda {}|me salió {}|jugué {}|jugó {}|tiró {}"
            "|descartó {}|pagué con {}|quién tiene {}|es {}|era {}|hay {}|{} es lo que hay"
            "|Ben tiene {}|gracias por {}|ojalá {}|+{}"
        ),
    },
    "fr": {
        "ranks": "as deux trois quatre cinq six sept huit 9 dix valet dame roi joker",
        "plurals": "as 2 3 4 5 6 7 8 9 10 valets dames rois",
        "suits": "trèfle|trefle carreau cœur|coeur pique",
        "letters": "t ♦ co p",
        "of": " de ",
        "the": "|le |mon ",
        "count": "deux trois quatre",
        "group": "les {count} {plural}|mes {count} {plural}",
        "pair": "une paire de {rank}",
        "risky group": "{digit} {rank}|{count} {rank}|les {rank}",
        "one": "un ",
        "joiner": " et |, | + ",
        "play": "{}|je joue {}|jouer {}|j'attaque avec {}|je vais jouer {}|je pose {}",
        "discard": "{}|je défausse {}|defausser {}|je paie avec {}|je jette {}",
        "play amount": "{} pour {n}|{} pour {n} dégâts|{} = {n}",
        "discard amount": "je paie {n} avec {}|{} ({n})",
        "risky amount": "je paie {n} {}|{n} avec {}",
        "play target": "j'attaque {enemy} avec {}|{} contre {enemy}",
        "discard target": "je défausse {} contre {enemy}",
        "seat": "{} {seat}|{} pour {seat}|je joue {}, c'est à {seat}",
        "player": "joueur ",
        "me": "{} pour moi|{} et je rejoue",
        "yield": "je passe|passer|je passe mon tour",
        "flip": "retourner|je retourne un joker|nouvelle main",
        "before": "|||bon, |ok |alors ",
        "after": "||| !|.| stp|, merci",
        "verbs": "je joue {}|je défausse {}|je paie avec {}",
        "bare": "je passe|je retourne un joker",
        "about a move": "est-ce que {}|si {}|et si {}|pourquoi {}|quand {}|{} toujours|{} ?",
        "about cards": "j'ai {}|tu as {}|j'ai joué {}|joué {}|je veux {}|il me reste {}|qui a {}",
    },
    "zh": {
        "ranks": "A 二 三 四 五 六 七 八 九 十 J Q K 小丑",
        "plurals": "A 2 3 4 5 6 7 8 9 10 J Q K",
        "suits": "梅花|草花 方块|方片 红桃|红心 黑桃",
        "letters": "c d h s",
        "of": "",
        "the": "||我的",
        "count": "两 三 四",
        "group": "{count}张{plural}|{digit}个{plural}",
        "pair": "一对{rank}|对{rank}",
        "risky group": "{digit} {rank}",
        "one": "一张",
        "joiner": "和|、|，|＋",
        "play": "{}|出{}|我出{}|打出{}|用{}",
        "discard": "{}|弃{}|我弃掉{}|丢{}",
        "play amount": "出{}，造成{n}点伤害|{}＝{n}",
        "discard amount": "用{}抵挡{n}点伤害|{}（{n}）",
        "risky amount": "弃{n} {}",
        "play target": "用{}攻击{enemy}",
        "discard target": "弃置{}",
        "seat": "{} {seat}|{}给{seat}|出{}，轮到{seat}",
        "player": "玩家",
        "me": "{}给我|{}，我继续",
        "yield": "过|跳过|我不出",
        "flip": "翻小丑|换牌|翻开一张小丑",
        "before": "|||好的，|请",
        "after": "|||！|。|吧|，谢谢",
        "verbs": "出{}|弃{}|打出{}",
        "bare": "过|跳过|翻小丑",
        "about a move": "{}吗|{}呢|{}了|{}？|要不要{}|如果{}|为什么{}|你{}|别{}|我刚才{}|我可以{}",
        "about cards": "我有{}|谁有{}|我出了{}|我抽到{}|我想要{}|还剩{}|{}很好",
    },
}


class Sample(NamedTuple):
    text: str
    action: rg.Action
    state: rg.State
    is_plain: bool
    """Whether the sentence has only one reading for the seat to act."""


def sample(rng, lang):
    state, action = _situation(rng)
    speaker = _Speaker(rng, lang, state)
    return Sample(speaker.say(action), action, state, speaker.is_plain)


def remark(rng, lang):
    """A question, a remark or a report, in the words of a command for a legal move."""
    state, action = _situation(rng)
    return Sample(_Speaker(rng, lang, state).talk_about(action), action, state, is_plain=False)


def _situation(rng):
    """A legal move, and a hand that is filled up with the likely mistakes for it."""
    while True:
        players, enemy = rng.randint(1, 4), rng.choice(ROYALS)
        deck = [card for card in rg.DECK if card != enemy and (card.suit or players > 2)]
        rng.shuffle(deck)
        rank, size = rng.randint(1, 14), rng.randint(1, 4)
        hand = {*[card for card in deck if card.rank == rank][:size], *deck[:2]}
        setup = {
            "enemy": enemy,
            "phase": rng.choice(["play", "discard"]),
            "spades": rng.choice([0, 0, rng.randint(0, 9)]),
            "immune": False,
            "rules": rg.Rules(hand_limits=(10,) * 4),
        }
        state = rg.position(hands=[hand, *[""] * (players - 1)], **setup)
        if state.is_over:
            continue
        action = max(rng.choices(rg.legal_actions(state), k=2), key=lambda a: len(a.cards))
        worth = state.rules.value(action.cards)
        decoys = [1, 2, len(action.cards), enemy.rank, state.enemy.attack, worth]
        for decoy in rng.sample(decoys, 4):
            hand |= set([card for card in deck if card.rank == decoy][:1])
        others = [[card] for card in deck if card not in hand][: players - 1]
        return rg.position(hands=[hand, *others], **setup), action


class _Speaker:
    def __init__(self, rng, lang, state):
        self.rng, self.lang, self.words, self.state = rng, lang, WORDS[lang], state
        self.hand = list(state.hands[0])
        self.is_plain = True

    def pick(self, key, index=None):
        words = self.words[key] if index is None else self.words[key].split()[index]
        return self.rng.choice(words.split("|"))

    def risk(self, chance):
        """Sometimes choose a wording that may have two readings."""
        taken = self.rng.random() < chance
        self.is_plain &= not taken
        return taken

    def say(self, action):
        if isinstance(action, rg.PlayJester):
            text = self.jester(action)
        elif action.cards:
            text = self.move(action)
        else:
            text = self.pick(str(action))
        text = self.pick("before") + text.replace(" a el ", " al ") + self.pick("after")
        if self.rng.random() < 0.15:
            text = self.rng.choice(["{}. ", "{}) ", "({}) "]).format(self.rng.randint(1, 3)) + text
        return self.rng.choice([str, str, str.lower, str.upper, str.capitalize])(text)

    def talk_about(self, action):
        cards = self.cards(list(action.cards))
        if cards and self.rng.random() < 0.5:
            text = self.pick("about cards").format(cards)
        else:
            move = self.pick("verbs").format(cards) if cards else self.pick("bare")
            text = self.pick("about a move").format(move)
        text = self.pick("before") + text + self.pick("after")
        return self.rng.choice([str, str, str.upper, str.capitalize])(text)

    def in_full(self, rank, suit):
        suit = self.pick("suits", list(rg.Suit).index(suit))
        return suit + rank if self.lang == "zh" else rank + self.pick("of") + suit

    def jester(self, action):
        card = self.pick("ranks", 13) if action.card == min(self.held(14)) else str(action.card)
        if action.next_seat == 0 and self.rng.random() < 0.5:
            return self.pick("me").format(card)
        label = self.rng.choice(["", "p", self.words["player"]]) + str(action.next_seat + 1)
        return self.pick("seat").format(
            card, seat=self.rng.choice([label, NAMES[action.next_seat]])
        )

    def move(self, action):
        kind = "play" if isinstance(action, rg.Play) else "discard"
        enemy, worth = self.state.enemy, self.state.rules.value(action.cards)
        frame = self.pick(self.rng.choice([kind, kind, f"{kind} amount", f"{kind} target"]))
        if kind == "discard" and self.risk(0.1):
            frame = self.pick("risky amount")
        target = self.pick("ranks", enemy.card.rank - 1)
        if self.rng.random() < 0.3:
            target = self.in_full(target, enemy.card.suit)
        the = self.words["the"].split("|")[1].format(el=self.article(enemy.card))
        amount = worth if kind == "play" else enemy.attack
        return frame.format(self.cards(list(action.cards)), n=amount, enemy=the + target)

    def cards(self, cards):
        parts = []
        for rank in {card.rank for card in cards}:
            alike = [card for card in cards if card.rank == rank]
            # The suit goes without saying only when the hand has no other card of that rank.
            settled = len(alike) == len(self.held(rank))
            if len(alike) > 1 and rank < 14 and self.rng.random() < 0.6 and settled:
                parts.append(self.group(rank, len(alike)))
            else:
                parts += [self.card(card, settled) for card in alike]
        self.rng.shuffle(parts)
        return (" " if self.risk(0.15) else self.pick("joiner")).join(parts)

    def group(self, rank, size):
        key = self.rng.choice(["group", "pair"][: 1 + (size == 2)])
        if rank == 1 or self.risk(0.2):  # "as" is a word as well as a plural
            key, self.is_plain = "risky group", False
        sign = self.sign(rank)
        return self.pick(key).format(
            count=self.pick("count", size - 2),
            digit=size,
            plural=self.pick("plurals", rank - 1),
            short=f"{sign}s",
            rank=sign,
        )

    def card(self, card, settled):
        if card.suit is None:
            return str(card)
        suit, sign = list(rg.Suit).index(card.suit), self.sign(card.rank)
        rank = self.pick("ranks", card.rank - 1)
        if card.rank > 1 and self.rng.random() < 0.5:
            rank = sign
        ways = [
            sign + self.pick("letters", suit),
            sign + card.suit.symbol,
            self.in_full(rank, card.suit),
            *[rank] * 2 * (settled or self.risk(0.1)),
        ]
        way = self.rng.choice(ways)
        before = self.pick("one") if self.risk(0.05) else self.pick("the")
        before = before.format(el=self.article(card))
        # "My 5s" may be a plural, "2 hearts" a count, and "pay 10" an amount.
        self.is_plain &= not (before and way == f"{sign}s" and len(self.held(card.rank)) > 1)
        self.is_plain &= not (2 <= card.rank <= 4 and len(way.split()) == 2)
        return before + way

    def held(self, rank):
        return [card for card in self.hand if card.rank == rank]

    def sign(self, rank):
        return str(rg.DECK[4 * rank - 4])[:-1].lower()

    def article(self, card):
        return "la" if card.rank in (rg.Rank.JACK, rg.Rank.QUEEN) else "el"
