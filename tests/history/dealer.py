"""Plays seeded hands of hold'em, works out their rows, and writes them in each format. It shares no
code with the product."""

import random
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations

FACES = "23456789TJQKA"
DECK = [face + suit for face in FACES for suit in "cdhs"]
# Some begin others, or look like the words of a format.
NAMES = ["Al", "Al B", "Al: calls", "Seat 3", "Zoë (5)", "Dealt to Al", "x[y]", 'say "hi", Al', "7"]
BOARD_SIZES = [0, 3, 4, 5]
BIG_BLIND = 10


def strength_of_five(cards):
    counts = Counter(FACES.index(card[0]) for card in cards)
    faces = sorted(counts, key=lambda face: (counts[face], face), reverse=True)
    faces = [3, 2, 1, 0, -1] if faces == [12, 3, 2, 1, 0] else faces
    is_straight = len(faces) == 5 and faces[0] - faces[4] == 4
    is_flush = len({card[1] for card in cards}) == 1
    shape = sorted(counts.values(), reverse=True)
    if is_straight or is_flush:
        shape = [5] if is_straight and is_flush else [3, 1, 3] if is_flush else [3, 1, 2]
    return shape, faces


@dataclass
class Seat:
    name: str
    stack: int
    cards: list
    put_in: int = 0
    bet: int = 0
    folded: int = 0
    won: int = 0
    expected: Fraction = None

    @property
    def left(self):
        return self.stack - self.put_in


@dataclass
class Hand:
    """Amounts are cents. The first seat is the small blind, and the last has the button."""

    number: int
    seats: list
    ante: int
    deck: list
    board: list = field(default_factory=list)
    events: list = field(default_factory=list)  # (verb, seat, amount added, total)
    first_all_in: int = 0
    last_acted: int = 1

    def still_in(self):
        return [seat for seat in self.seats if not seat.folded]

    def pay_in(self, verb, seat, amount, round_):
        amount = min(amount, seat.left)
        seat.put_in += amount
        seat.bet += amount * (verb != "ante")
        self.events.append((verb, seat, amount, seat.bet))
        if not seat.left and not self.first_all_in:
            self.first_all_in = round_

    def bet(self, rng, round_):
        start = 2 if round_ == 1 else 0
        waiting = self.seats[start:] + self.seats[:start]
        while waiting and len(self.still_in()) > 1:
            seat = waiting.pop(0)
            to_call = max(other.bet for other in self.seats) - seat.bet
            can_answer = any(other.left for other in self.still_in() if other is not seat)
            if seat.folded or not seat.left or not (to_call or can_answer):
                continue
            self.last_acted = round_
            choice = rng.random()
            if choice < 0.25 and can_answer and seat.left > to_call:
                verb = "raise" if to_call + seat.bet else "bet"
                self.pay_in(verb, seat, to_call + rng.choice([10, 25, 60, 999]), round_)
                place = self.seats.index(seat)
                waiting = self.seats[place + 1 :] + self.seats[:place]
            elif choice < 0.55 and to_call and can_answer:
                seat.folded = round_
                self.events.append(("fold", seat, 0, 0))
            else:
                self.pay_in("call" if to_call else "check", seat, to_call, round_)
        second, top = sorted(self.seats, key=lambda seat: seat.put_in)[-2:]
        if uncalled := top.put_in - second.put_in:
            top.put_in -= uncalled
            self.events.append(("return", top, uncalled, 0))
        for seat in self.seats:
            seat.bet = 0

    def pots(self):
        levels = sorted({seat.put_in for seat in self.still_in()})
        for below, level in zip([0, *levels], levels, strict=False):
            top = level if level < levels[-1] else 10**9
            chips = sum(max(0, min(seat.put_in, top) - below) for seat in self.seats)
            yield chips, [seat for seat in self.still_in() if seat.put_in >= level]

    def winners(self, board):
        """Each pot's chips and winners."""
        strengths = {
            seat.name: max(map(strength_of_five, combinations(seat.cards + board, 5)), default=0)
            for seat in self.still_in()
        }
        for chips, seats in self.pots():
            best = max(strengths[seat.name] for seat in seats)
            yield chips, [seat for seat in seats if strengths[seat.name] == best]

    def settle(self):
        for chips, winners in self.winners(self.board):
            for place, seat in enumerate(winners):
                seat.won += chips // len(winners) + (place < chips % len(winners))
        self.is_adjusted = len(self.still_in()) > 1 and self.first_all_in == self.last_acted < 4
        for seat in self.seats:
            seat.expected = None if self.is_adjusted else Fraction(seat.won)
        if self.is_adjusted and self.last_acted == 3:  # earlier streets take too long here
            seen = self.board[:4] + [card for seat in self.still_in() for card in seat.cards]
            rivers = [card for card in DECK if card not in seen]
            for seat in self.seats:
                seat.expected = Fraction(0)
            for river in rivers:
                for chips, winners in self.winners([*self.board[:4], river]):
                    for seat in winners:
                        seat.expected += Fraction(chips, len(winners) * len(rivers))


def play(number):
    rng = random.Random(number)
    deck = rng.sample(DECK, len(DECK))
    names = rng.sample(NAMES, rng.randint(3, 6))
    stacks = [rng.choice([2, 8, 45, 90, 90, 151, 151, 400, 400, 400]) for _ in names]
    stacks[1] = max(stacks[1], 45)  # so that the big blind is whole
    seats = [Seat(n, s, [deck.pop(), deck.pop()]) for n, s in zip(names, stacks, strict=True)]
    hand = Hand(number, seats, rng.choice([0, 3]), deck)
    for seat in seats if hand.ante else []:
        hand.pay_in("ante", seat, hand.ante, 1)
    for verb, seat, blind in ("small", seats[0], 5), ("big", seats[1], BIG_BLIND):
        if seat.left:
            hand.pay_in(verb, seat, blind, 1)
    for round_, size in enumerate(BOARD_SIZES, 1):
        if len(hand.still_in()) > 1:
            hand.board += [deck.pop() for _ in range(size - len(hand.board))]
            hand.events.append(("street", None, size, 0))
            hand.bet(rng, round_)
    hand.settle()
    return hand


def cents(amount):
    return f"{amount // 100}.{amount % 100:02}"


def shown(hand):
    return hand.still_in() if len(hand.still_in()) > 1 else []


def as_pokerstars(hand):
    lines = [
        f"PokerStars Hand #{hand.number}:  Hold'em No Limit ($0.05/$0.10 USD) - 2024/03/09 8:00:00",
        f"Table 'Made up' 6-max Seat #{len(hand.seats)} is the button",
    ]
    for number, seat in enumerate(hand.seats, 1):
        lines.append(f"Seat {number}: {seat.name} (${cents(seat.stack)} in chips)")
    for verb, seat, amount, total in hand.events:
        if verb == "street":
            title = {0: "HOLE CARDS", 3: "FLOP", 4: "TURN", 5: "RIVER"}[amount]
            cards = " ".join(hand.board[:amount])
            cards = cards if amount < 4 else f"{cards[:-3]}] [{cards[-2:]}"
            lines.append(f"*** {title} ***" + (f" [{cards}]" if amount else ""))
        elif verb == "return":
            lines.append(f"Uncalled bet (${cents(amount)}) returned to {seat.name}")
        else:
            words = {
                "ante": "posts the ante ${}",
                "small": "posts small blind ${}",
                "big": "posts big blind ${}",
                "raise": "raises $0.01 to ${1}",
                "bet": "bets ${}",
                "call": "calls ${}",
            }.get(verb, verb + "s")
            lines.append(f"{seat.name}: " + words.format(cents(amount), cents(total)))
    lines += [f"{seat.name}: shows [{' '.join(seat.cards)}]" for seat in shown(hand)]
    lines += [f"{s.name} collected ${cents(s.won)} from pot" for s in hand.seats if s.won]
    pot = sum(seat.put_in for seat in hand.seats)
    return "\n".join([*lines, "*** SUMMARY ***", f"Total pot ${cents(pot)} | Rake $0", "", ""])


def pokernow_entries(hand):
    def name(seat):
        return f'"{seat.name} @ id"'

    def symbols(cards):
        return ", ".join(cards).translate(str.maketrans({"T": "10", "c": "♣", "h": "♥"}))

    yield (
        f"-- starting hand #{hand.number}  (No Limit Texas Hold'em) "
        f"(dealer: {name(hand.seats[-1])}) --"
    )
    stacks = [f"#{i} {name(seat)} ({cents(seat.stack)})" for i, seat in enumerate(hand.seats, 1)]
    yield "Player stacks: " + " | ".join(stacks)
    for verb, seat, amount, total in hand.events:
        if verb == "street" and amount:
            title = {3: "Flop", 4: "Turn", 5: "River"}[amount]
            old = amount - 1 if amount > 3 else 0
            yield f"{title}: {symbols(hand.board[:old])} [{symbols(hand.board[old:amount])}]"
        elif verb == "return":
            yield f"Uncalled bet of {cents(amount)} returned to {name(seat)}"
        elif verb != "street":
            words = {
                "ante": "posts an ante of {0}",
                "small": "posts a small blind of {1}",
                "big": "posts a big blind of {1}",
                "raise": "raises to {1}",
                "bet": "bets {1}",
                "call": "calls {1}",
            }.get(verb, verb + "s")
            yield f"{name(seat)} " + words.format(cents(amount), cents(total))
    yield from (f"{name(seat)} shows a {symbols(seat.cards)}." for seat in shown(hand))
    yield from (f"{name(s)} collected {cents(s.won)} from pot" for s in hand.seats if s.won)
    yield f"-- ending hand #{hand.number} --"


def as_log(entries):
    """A PokerNow log of these entries, which come oldest first."""
    quoted = [entry.replace('"', '""') for entry in entries]
    lines = [f'"{entry}",2024-03-09T08:00:00.000Z,{order}' for order, entry in enumerate(quoted)]
    return "\n".join(["entry,at,order", *reversed(lines), ""])


def as_phh(hand):
    def player(seat):
        return f"p{hand.seats.index(seat) + 1}"

    actions = [f"d dh {player(seat)} ????" for seat in hand.seats]
    for verb, seat, amount, total in hand.events:
        if verb == "street" and amount:
            actions.append("d db " + "".join(hand.board[amount - 1 if amount > 3 else 0 : amount]))
        elif verb in ("raise", "bet", "call", "check", "fold"):
            words = {"call": "cc", "check": "cc", "fold": "f"}.get(verb, f"cbr {cents(total)}")
            actions.append(f"{player(seat)} {words}")
    actions += [f"{player(seat)} sm {''.join(seat.cards)}" for seat in shown(hand)]
    others = len(hand.seats) - 2
    return f"""[{hand.number}]
variant = 'NT'
ante_trimming_status = true
antes = [{", ".join([cents(hand.ante)] * len(hand.seats))}]
blinds_or_straddles = [0.05, 0.10{", 0" * others}]
starting_stacks = [{", ".join(cents(seat.stack) for seat in hand.seats)}]
actions = {actions}
players = {[seat.name for seat in hand.seats]}
finishing_stacks = [{", ".join(cents(seat.left + seat.won) for seat in hand.seats)}]
currency = 'USD'

"""
