"""handrank showdown: decimals, rake, mucks, odd chips, a lone seat, --ev and CSV."""

import csv
import json
import random
import unittest
from decimal import Decimal

from support import Case, run

DECK = [face + suit for face in "23456789TJQKA" for suit in "cdhs"]
TIE = "--board 2c7d9hJs3c AsKh={} AdKc={}"
QUARTERED = "--game omaha8 --board Ah4h3h6sJd fold=75 Tc3c2d4s=600 7sKhTd8d=600 KcAdQd2s=600"
TWO_BOARDS = "--board 2c7d9hJs3c --board 2h7s9dJc4s AsKh=51 AdKc=51"


def random_hands(count, board_size):
    """Players and their stakes in cents, the rake, and the board. Few faces make many ties."""
    chance = random.Random(board_size)
    for _ in range(count):
        cards = iter(chance.sample(DECK[:28], 28))
        hands = [next(cards) + next(cards) for _ in range(chance.randint(1, 4))]
        seats = [*hands, "fold", chance.choice(["fold", "muck"])]
        chance.shuffle(seats)
        stakes = [chance.choice([101, 250, chance.randrange(100, 999)]) for _ in seats]
        board = "".join(next(cards) for _ in range(board_size))
        yield seats, stakes, chance.randrange(1, 100), board


def as_lines(hands, spell):
    return "\n".join(
        " | ".join([*(f"{s}={spell(c)}" for s, c in zip(seats, stakes, strict=True)), board])
        + f" | rake={spell(rake)}"
        for seats, stakes, rake, board in hands
    )


def in_money(cents):
    return Decimal(cents) / 100


class Money(Case):
    def column(self, name, arguments):
        out = self.ok("showdown", "--format=csv", *arguments.split()).out
        return " ".join(row[name] or "-" for row in csv.DictReader(out.splitlines()))

    def from_file(self, text, *flags):
        out = self.ok("showdown", "--file=-", "--format=jsonl", *flags, stdin=text).out
        return [json.loads(line, parse_float=Decimal) for line in out.splitlines()]

    def payouts_in(self, text, *flags):
        out = self.ok("showdown", "--file=-", *flags, stdin=text).out
        return [row.split("\t")[1] for row in out.splitlines()]

    def test_known_payouts(self):
        for arguments, payouts in [
            (TWO_BOARDS, "51 51"),
            (f"{TWO_BOARDS} --odd-chips first", "52 50"),
            ("--board 2c3d4hKs9d Ah5s=50 muck=200 fold=120", "150 220 0"),
            ("--board 2c3d4hKs9d muck=50 7h8s=50 muck=50", "0 150 0"),
            (QUARTERED, "0 1406 0 469"),
            (f"{QUARTERED} --odd-chips first", "0 1407 0 468"),
            ("--board 2c7d9hJs3c --rake 0.84 AsAd=10.42 KsKd=10.42", "20.00 0.00"),
            ("--board 2c7d9hJs3c --rake 50 AsAd=100 KsKd=200 QsQd=250", "270 180 50"),
        ]:
            self.assertEqual(self.column("payout", arguments), payouts, arguments)

    def test_the_smallest_chip_is_a_hundredth_or_finer(self):
        for stake, antes, payouts in [
            ("5", "1", "6 5"),
            ("5.0", "1", "6 5"),
            ("5.00", "1", "5.50 5.50"),
            ("5.00", "2", "6 6"),
            ("5", "0.1", "5.05 5.05"),
            ("5", ".01", "5.01 5.00"),
            ("0.125", "0.001", "0.126 0.125"),
            ("0.000000001", "0", "0.000000001 0.000000001"),
            ("90071992547409.93", "0.01", "90071992547409.94 90071992547409.93"),
        ]:
            arguments = f"{TIE.format(stake, stake)} --antes {antes}"
            self.assertEqual(self.column("payout", arguments), payouts, arguments)

    def test_money_is_paid_as_its_cents_are_and_nothing_is_lost(self):
        hands = list(random_hands(300, 5))
        for rule in "spread", "first":
            money = self.from_file(as_lines(hands, in_money), f"--odd-chips={rule}")
            cents = self.from_file(as_lines(hands, int), f"--odd-chips={rule}")
            for (seats, stakes, rake, _), ours, whole in zip(hands, money, cents, strict=True):
                payouts = [player["payout"] for player in whole["players"]]
                self.assertEqual([player["payout"] * 100 for player in ours["players"]], payouts)
                self.assertEqual(sum(payouts) + rake, sum(stakes))
                raked = [(pot["rake"], pot["chips"] + pot["rake"]) for pot in whole["pots"]]
                total = sum(size for _, size in raked)
                for part, size in raked:
                    self.assertLess(abs(part * total - rake * size), total)
                # A short all-in wins no more than its own stake from each seat.
                top = max(s for seat, s in zip(seats, stakes, strict=True) if seat != "fold")
                for payout, stake in zip(payouts, stakes, strict=True):
                    self.assertTrue(stake >= top or payout <= sum(min(stake, s) for s in stakes))

    def test_one_seat_left_needs_no_cards_and_no_board(self):
        for game in "", "--game holdem", "--game omaha8", "--game razz", "--game partial":
            for seat in "muck", "", "AsAh" if game != "--game omaha8" else "AsAh2c3c":
                self.assertEqual(self.column("payout", f"{game} {seat}=50 fold=20"), "70 0")
        lines = "AsAh=50 | fold=20\nAsAh=5 | KsKh=5 | 2c7d9hJs3c\nfold=1 | As Ah = 2\nfold=1,muck=2"
        lines += "\nAsAh=3 | fold=1 | 2c7d9h\nfold | AsAh"
        self.assertEqual(self.payouts_in(lines), ["70,0", "10,0", "0,3", "0,3", "4,0", "-"])
        self.fails(1, "no player shows", "showdown", "--file=-", stdin="fold | fold | 2c7d9hJs3c")

    def test_a_table_has_mucks_and_a_rake(self):
        seats, board = "Ah5s=50,muck=200,fold=120", "2c3d4hKs9d"
        for text, *flags in [
            (f"Rake = 29,{seats},antes=0,{board}",),
            (f"p1,p2,p3,rake,board\n{seats},29,{board}",),
            (f"p1;p2;p3;board;RAKE\r\nAh5s=50;Muck = 200;fold=120;{board};29.0\r\n",),
            (f"a,b,c,board,note\n{seats},{board},rake=29", "--columns=a,b,c,board"),
            (
                f'{{"a":"Ah5s=50","b":"muck=200","c":"fold=120","board":"{board}","rake":29}}',
                "--columns=a,b,c,board",
            ),
        ]:
            self.assertEqual(self.payouts_in(text, *flags), ["135,206,0"], text)

    def test_expected_payouts(self):
        flop = "--ev --board 2c3d4h Ah5s=150 KdKc=200 5d6c=50"
        self.assertEqual(self.column("expected", flop), "202.52 62.51 134.97")
        self.assertEqual(self.column("expected", f"--ev --antes 1 {TIE.format(5, 5)}"), "6.00 5.00")
        [equity] = self.ok("equity", "AsAh", "KsKh", "--format=jsonl").objects()
        aces = 200 * equity["players"][0]["equity"]
        preflop = "--ev AsAh=100 KsKh=150"
        self.assertEqual(self.column("expected", preflop), f"{aces:.2f} {250 - aces:.2f}")
        self.assertEqual(self.column("payout", preflop), "- -")

    def test_expected_payouts_are_the_mean_over_the_rivers(self):
        hands = list(random_hands(20, 4))
        results = self.from_file(as_lines(hands, in_money), "--ev")
        rivers = [
            [(seats, stakes, rake, board + c) for c in DECK if c not in "".join(seats) + board]
            for seats, stakes, rake, board in hands
        ]
        played = iter(self.from_file(as_lines([h for each in rivers for h in each], in_money)))
        for result, each in zip(results, rivers, strict=True):
            endings = [next(played)["players"] for _ in each]
            for seat, player in enumerate(result["players"]):
                mean = sum(players[seat]["payout"] for players in endings) / len(endings)
                self.assertAlmostEqual(player["expected"], mean, delta=Decimal("0.03"))

    def test_expected_payouts_take_any_street_and_any_threads(self):
        hands = [hand for size in (3, 4, 5) for hand in random_hands(300, size)]
        path = self.file(f"AsAh=1 | KsKh=1\n{as_lines(hands, in_money)}\n" * 20)
        flags = ("showdown", "--ev", "--file", path, "--format=csv")
        whole = self.ok(*flags, "--threads=1").raw
        self.assertTrue(self.ok(*flags, "--threads=4", "--kernel=scalar").raw == whole)
        self.assertTrue(b"".join(self.ok(*flags, f"--shard={k}/2").raw for k in (1, 2)) == whole)

    def test_chips_on_an_unfinished_board_get_a_note(self):
        for players, board, flags, has_note in [
            ("AsAh=5 KsKh=5", "2c7d9h", [], True),
            ("AsAh=5 KsKh=5", "2c7d9h", ["--ev"], False),
            ("AsAh=5 KsKh=5", "2c7d9hJs3c", [], False),
            ("AsAh=5 fold=5", "2c7d9h", [], False),
            ("AsAh KsKh", "2c7d9h", [], False),
        ]:
            for result in (
                run("showdown", "--board", board, *players.split(), *flags),
                run("showdown", "--file=-", *flags, stdin=f"{players} | {board}\n" * 3),
            ):
                self.assertEqual((result.status, result.err.count("add --ev")), (0, has_note))

    def test_csv_has_the_players_of_json(self):
        for text, *flags in [
            ("Ac2dKcKd=1.5 | muck=2 | As2sQcQh=2 | 4s8c7hQd", "--game=omaha8", "--ev"),
            ("JkAsAhKd2c | muck | QsQhQdQc3d", "--game=joker"),
        ]:
            arguments = ("showdown", "--file=-", "--on-error=mark", *flags)
            text = f"\n{text}\nAsAs | fold\n"
            lines = run(*arguments, "--format=csv", stdin=text).out.splitlines()
            *rows, bad = csv.DictReader(lines, restval="short")
            first = run(*arguments, "--format=jsonl", stdin=text).out.splitlines()[0]
            players = json.loads(first, parse_float=str, parse_int=str)["players"]
            self.assertEqual(bad, dict.fromkeys(rows[0], "") | {"line": "3"})
            for row, player in zip(rows, players, strict=True):
                player |= {"line": "2", "mucked": json.dumps(player["mucked"])}
                self.assertEqual(row, bad | {key: value or "" for key, value in player.items()})

    def test_what_cannot_be_paid_is_refused(self):
        for status, message, arguments in [
            (1, "player 3, column 1: this player and player 2 both mucked", "AsAh=5 muck=9 muck=9"),
            (1, "player 2, column 1: this player and player 1 both mucked", "muck muck"),
            (1, "the rake is more than the pots hold", "AsAh=5 KsKh=9 --rake 10.01"),
            (1, "there is a rake, but no player has chips", "AsAh KsKh --rake 1"),
            (1, "could separate thousands", "AsAh=1.500 KsKh=500"),
            (1, "at most 9 decimals", "AsAh=0.30000000000000004 KsKh=1"),
            (1, "0.5, not 0,5", "AsAh=10,42 KsKh=1"),
            (1, "with 2 decimals, the chips add up to more", f"AsAh=0.5 KsKh={2**63}"),
            (1, "need each player's chips", "AsAh KsKh --ev"),
            (1, "a hand of 1", "As=5 fold=1"),
            (2, "--rake: '5%' is not an amount", "AsAh=5 KsKh=5 --rake 5%"),
        ]:
            self.fails(status, message, "showdown", "--board=2c7d9hJs3c", *arguments.split())
        self.fails(2, "rake=2", "showdown", "--rake=1", "--file=-")
        self.fails(1, "rake is given twice", "showdown", "--file=-", stdin="muck=5|rake=1|rake=1")


if __name__ == "__main__":
    unittest.main()
