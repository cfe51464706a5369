"""What is particular to each format."""

import unittest

from dealer import as_log
from history_case import FIRST, SECOND, HistoryCase


def stars(play, total, stacks="Ann 10, Bob 10", game="Hold'em No Limit ($1/$2 USD)", summary=""):
    """Ann has the button. The lines of the play are parted by slashes with spaces."""
    seats = [seat.split() for seat in stacks.split(", ")]
    lines = [
        f"PokerStars Hand #7:  {game} - 2024/03/09 8:05:00 ET",
        "Table 'Made up' 6-max Seat #1 is the button",
        *(f"Seat {i}: {name} (${stack} in chips)" for i, (name, stack) in enumerate(seats, 1)),
        *play.split(" / "),
        "*** SUMMARY ***",
        f"Total pot {total}",
        *summary.split(" / "),
    ]
    return "\n".join(lines) + "\n"


def ggpoker(*parts, **named):
    return stars(*parts, **named).replace("PokerStars Hand #", "Poker Hand #RC")


BLINDS = "Ann: posts small blind $1 / Bob: posts big blind $2"
WALK = f"{BLINDS} / Ann: folds / Uncalled bet ($1) returned to Bob / Bob collected $2 from pot"
TO_TURN = (
    f"{BLINDS} / Ann: calls $1 / Bob: checks / *** FLOP *** [2h 7h 9c] / Bob: checks / Ann: checks"
)
# Bob wins on 12 of the 44 rivers: nine hearts and three more tens.
ALL_IN = (
    f"{TO_TURN} / *** TURN *** [2h 7h 9c] [Js] / Bob: bets $9 and is all-in / Ann: calls $9 / "
    "Ann: shows [As Ad] / Bob: shows [Kh Qh]"
)
ELEVEN = "Ann 11, Bob 11"
BLANK_RIVER = "*** RIVER *** [2h 7h 9c Js] [3c]"
CHECKED_DOWN = f"{TO_TURN} / *** TURN *** [2h 7h 9c] [Js] / {BLANK_RIVER} / *** SHOW DOWN ***"


class PokerStars(HistoryCase):
    def test_first_lines(self):
        for game, wanted in {
            "Hold'em Limit ($2/$4 USD)": "holdem,USD",
            "HOLD'EM NO LIMIT (1/2)": "holdem,",
            "Hold'em No Limit (€1/€2 - €40 Cap -  EUR)": "holdem,EUR",
            "6+ Hold'em No Limit (Button Blind $2 - Ante $1 USD)": "short-deck,USD",
            "8-Game (Omaha Hi/Lo Limit, £2/£4)": "omaha8,GBP",
            "Courchevel Hi/Lo Pot Limit ($1/$2 USD)": "omaha8,USD",
            "5 Card Omaha Pot Limit (Rs. 1/Rs. 2 INR)": "omaha,INR",
            "Tournament #5, $1+$1 USD Razz Fans Hold'em No Limit - Level I (1/2)": "holdem,",
            "Tournament #5, Bounty $5 Omaha (NL postflop) - Level9(1/2(1))": "omaha,",
            "{Omaha Limit club} Badugi Limit ($2/$4)": "badugi,USD",
        }.items():
            with self.subTest(game):
                row = self.rows(stars(WALK, "$2", game=game))[0]
                self.assertEqual(f"{row['game']},{row['currency']}", wanted)
                self.assertEqual((float(row["big_blind"]), row["time"]), (2, "2024-03-09T08:05:00"))
        self.refused(
            stars(WALK, "$2", game="Fusion Pot Limit ($1/$2)"), "1:1: handrank does not support"
        )

    def test_a_short_big_blind_leaves_the_size_to_the_first_line(self):
        play = (
            "Ann: posts small blind $1 / Bob: posts big blind $1.50 and is all-in / Ann: folds / "
            "Uncalled bet ($0.50) returned to Bob / Bob collected $2 from pot"
        )
        for limit in "No Limit ($1/$2)", "Pot Limit ($1/$2)", "Limit ($2/$4)":
            text = stars(play, "$2", "Ann 10, Bob 1.50", f"Hold'em {limit}")
            self.check(text, "big_blind", "2.00", "2.00")

    def test_thousands(self):
        text = stars(WALK, "$2", "Ann 1,234,567.5, Bob 10")
        self.check(text, "stack", "1234567.50", "10.00")
        self.refused(stars(WALK.replace("blind $1", "blind $0,50"), "$2"), "5:1: this line is not")
        self.refused(stars(WALK, "$2", "Ann 10,5000, Bob 10"), "3:1: ")

    def test_dead_blinds_are_no_bets(self):
        for post in (
            "small & big blinds $3",
            "missed blind $1 / Cy: posts big blind $2",
            "small blind $1 / Cy: calls $2",
        ):
            play = (
                f"{BLINDS} / Cy: posts {post} / Cy: raises $2 to $4 / Ann: folds / Bob: folds / "
                "Uncalled bet ($2) returned to Cy / Cy collected $6 from pot"
            )
            text = stars(play, "$6 | Rake $0", "Ann 10, Bob 10, Cy 10, Away 10")
            self.check(text, "player,put_in", "Ann,1.00", "Bob,2.00", "Cy,3.00")

    def test_an_uncalled_bet_without_its_line(self):
        for collected in 2, 3:
            text = stars(f"{BLINDS} / Ann: folds / Bob collected ${collected} from pot", collected)
            self.check(text, "put_in,won", "1.00,0.00", "1.00,2.00")

    def test_mucked_cards(self):
        play = f"{CHECKED_DOWN} / Bob: shows [Kd Kc] / Ann: mucks hand / Bob collected $4 from pot"
        self.check(stars(play, "$4"), "hand,due", ",0.00", "KdKc,4.00")
        for cards, audit in ("Qd Qc", "ok"), ("Ad Ac", "wrong"):
            text = stars(play, "$4", summary=f"Seat 1: Ann (button) mucked [{cards}]")
            self.check(text, "hand", cards.replace(" ", ""), "KdKc", audit=audit)

    def test_a_winner_without_cards_is_unknown(self):
        play = f"{CHECKED_DOWN} / Bob: shows [Kd Kc] / Ann collected $4 from pot"
        self.check(stars(play, "$4"), "won,due", "4.00,", "0.00,", audit="unknown")

    def test_rake_may_be_shared_unevenly(self):
        tie = f"{CHECKED_DOWN} / Bob: shows [Kd Qc] / Ann: shows [Kc Qd] / "
        for ann, bob, audit in ("2", "1.80", "ok"), ("2.02", "1.78", "wrong"):
            play = tie + f"Ann collected ${ann} from pot / Bob collected ${bob} from pot"
            self.check(stars(play, "$4 | Rake $0.20"), "due", "1.90", "1.90", audit=audit)

    def test_each_half_of_a_pot_may_bring_an_odd_chip(self):
        play = (
            f"{BLINDS} / Ann: raises $0.01 to $2.01 / Bob: calls $0.01 / *** FLOP *** [3h 7h 8c] / "
            "*** TURN *** [3h 7h 8c] [Js] / *** RIVER *** [3h 7h 8c Js] [Qc] / "
            "Ann: shows [As 2s Kd Kc] / Bob: shows [Ad 2d Ks Kh] / "
        )
        for ann, bob, audit in ("2.02", "2", "ok"), ("2.03", "1.99", "wrong"):
            paid = f"Ann collected ${ann} from pot / Bob collected ${bob} from pot"
            text = stars(play + paid, "$4.02", game="Omaha Hi/Lo No Limit ($1/$2 USD)")
            self.check(text, "due", "2.00", "2.02", audit=audit)

    def test_running_it_twice(self):
        play = (
            f"{ALL_IN} / *** FIRST RIVER *** [2h 7h 9c Js] [3c] / *** SECOND RIVER *** "
            "[2h 7h 9c Js] [Tc] / Ann collected $11 from pot / Bob collected $11 from pot"
        )
        self.check(
            stars(play, "$22", ELEVEN, summary="Hand was run twice"),
            "board,other_boards,due,expected",
            "2h7h9cJs3c,2h7h9cJsTc,11.00,16.00",
            "2h7h9cJs3c,2h7h9cJsTc,11.00,6.00",
        )

    def test_a_cash_out_costs_the_pot(self):
        text = stars(
            f"{ALL_IN} / {BLANK_RIVER} / Ann cashed out the hand for $15.84 | Cash Out Fee $0.16",
            "$22 | Rake $0",
            ELEVEN,
            summary="Seat 1: Ann showed [As Ad] and won ($22) with a pair of Aces "
            "(pot not awarded as player cashed out)",
        )
        self.check(text, "won,cashed_out,expected", "22.00,-6.16,16.00", "0.00,0.00,6.00")
        ann = self.rows(text, "--summary")[0]
        self.assertEqual((ann["net"], ann["adjusted"]), ("4.84", "5.00"))

    def test_stud(self):
        play = (
            "Ann: posts the ante $1 / Bob: posts the ante $1 / Cy: posts the ante $1 / "
            "*** 3rd STREET *** / Dealt to Ann [Ac 2c 3c] / Dealt to Bob [Kd] / Dealt to Cy [9s] / "
            "Ann: brings in for $1 / Bob: raises $1 to $2 / Cy: calls $2 / Ann: calls $1 / "
            "*** 4th STREET *** / Dealt to Ann [Ac 2c 3c] [4d] / Dealt to Cy [9s] [9h] / "
            "Cy: folds / *** 5th STREET *** / *** 6th STREET *** / {} / "
            "Ann collected $4.50 from pot / Bob collected $4.50 from pot"
        )
        game = {"stacks": "Ann 9, Bob 9, Cy 9", "game": "7 Card Stud Hi/Lo Limit ($2/$4 USD)"}
        own = (
            "*** RIVER *** / Ann: shows [Ac 2c 3c 4d 8h Js Qd] / Bob: shows [Kc Kh Kd 5s 6s Td Qs]"
        )
        self.check(
            stars(play.format(own), "$9", **game),
            "game,big_blind,hand,folded",
            "stud8,2.00,Ac2c3c4d8hJsQd,",
            "stud8,2.00,KcKhKd5s6sTdQs,",
            "stud8,2.00,,2",
        )
        common = (
            "*** RIVER *** [8h] / Ann: shows [Ac 2c 3c 4d Js Qd] / Bob: shows [Kc Kh Kd 5s 6s Td]"
        )
        self.check(
            stars(play.format(common), "$9", **game), "board,due", *["8h,4.50"] * 2, "8h,0.00"
        )

    def test_draws(self):
        start = f"{BLINDS} / Dealt to Ann [2c 3d 4h Ks Kd] / Ann: calls $1 / Bob: checks"
        draw = "Ann: discards 2 cards [Ks Kd] / Dealt to Ann [2c 3d 4h] [5s 7d]"
        end = "Bob: folds / Ann collected $4 from pot"
        for game, middle, folded in [
            ("Single Draw 2-7 Lowball No Limit", draw, 2),
            (
                "Triple Draw 2-7 Lowball Limit",
                f"*** FIRST DRAW *** / {draw} / *** SECOND DRAW ***",
                3,
            ),
        ]:
            text = stars(f"{start} / {middle} / {end}", "$4", game=f"{game} ($2/$4)")
            self.check(text, "game,hand,other_boards,folded", "2-7,2c3d4h5s7d,,", f"2-7,,,{folded}")

    def test_courchevels_first_card_starts_no_round(self):
        play = WALK.replace("Ann: folds", "*** PRE-FLOP *** [2s] / Ann: folds")
        text = stars(play, "$2", game="Courchevel Pot Limit ($1/$2)")
        self.check(text, "game,board,folded", "omaha,2s,1", "omaha,2s,")

    def test_lines_that_move_no_chips(self):
        remarks = [
            'Bob said, "Ann: calls $5"',
            'Watcher9 said, "PokerStars Hand #9: Razz"',
            "Guest7 joins the table at seat #5",
            "Betting is capped",
            "Bob wins the $5 bounty for eliminating Ann",
            "Ann finished the tournament in 2nd place and received $3.",
        ]
        text = stars(" / ".join([WALK, *remarks]), "$2")
        self.assertEqual(self.rows(text), self.rows(stars(WALK, "$2")))

    def test_a_hand_is_checked_against_itself(self):
        for old, new, words in [
            ("Bob: checks", "Bob: donates $1", "14:1: this line is not understood"),
            ("Bob: checks", "Bob: ponders", "14:1: this line is not understood"),
            ("Bob: checks", "Dee: calls $1", "14:1: this line is not understood"),
            ("Bob: checks", "Cy: bets $1", "14:1: this player acts after having folded"),
            ("Rake $0.74", "Rake $0.75", "1:1: 20.10 went into the pot, but 19.36 was paid"),
            (" | Rake $0.74", "", "but 19.36 was paid out and the rake is 0"),
            ("pot $20.10", "pot $20.20", "1:1: 20.10 went into the pot, but its total"),
            ("Ann ($10 in", "Ann ($9 in", "19:1: the player puts in 10, but has a stack of only 9"),
            ("[Kh Qh]", "[Kh As]", "As"),
            ("9c Js] [4h]", "9c Jd] [4h]", "21:1: these cards do not match"),
            ("Js 4h]", "Js 5h]", "28:1: the summary's board is not the board"),
            ("Seat 4: Cy ($8", "Seat 4: Bob ($8", "5:1: two seats"),
        ]:
            with self.subTest(new):
                self.refused(FIRST.replace(old, new), words)

    def test_text_around_the_hands(self):
        def indented(text):
            return "".join(f" {line}\n" for line in text.splitlines())

        mail = (
            f"Your last 2 hands\n\n***** # 1 *****\n{indented(FIRST)}***** # 2 *****\n{SECOND}Bye 1"
        )
        self.assertEqual(self.rows(mail), self.rows(FIRST + SECOND))
        self.refused(
            FIRST + SECOND.replace("PokerStars", "Other Poker"),
            "33:1: this hand is from an unsupported site",
        )


class GGPoker(HistoryCase):
    def test_fees_and_cash_drops(self):
        play = WALK.replace("collected $2", "collected $6.5") + " / *** SHOWDOWN ***"
        for fees in "Jackpot $0.2 | Tax $0.1", "Jackpot $0.3 | Tax $0.1":  # taken, and only listed
            text = ggpoker(f"Cash Drop to Pot : total $5 / {play}", f"$7 | Rake $0.2 | {fees}")
            self.check(text, "site,hand_id,due", "ggpoker,RC7,0.00", "ggpoker,RC7,6.50")

    def test_cash_outs(self):
        deals = (
            "Ann: Chooses to EV Cashout / Ann: Pays Cashout Risk ($6.2) / "
            "Bob: Receives Cashout ($5.9)"
        )
        text = ggpoker(
            f"{ALL_IN} / {deals} / {BLANK_RIVER} / Ann collected $22 from pot", 22, ELEVEN
        )
        self.check(text, "won,cashed_out", "22.00,-6.20", "0.00,5.90")

    def test_a_straddle_is_a_total(self):
        play = (
            f"{BLINDS} / Ann: straddle $4 / Ann: straddle $8 / Dealt to Ann / Dealt to Bob / "
            "Bob: folds / Uncalled bet ($6) returned to Ann / Ann collected $4 from pot"
        )
        self.check(ggpoker(play, "$4", game="PLO-5 ($1/$2)"), "game,put_in", *["omaha,2.00"] * 2)


ANN, BOB = '"Ann @ a1"', '"Bob @ b2"'


def pokernow(number, *entries, game="No Limit Texas Hold'em"):
    return [
        f"-- starting hand #{number}  ({game}) (dealer: {ANN}) --",
        f"Player stacks: #1 {ANN} (100) | #4 {BOB} (100)",
        *entries,
        f"-- ending hand #{number} --",
    ]


OPENING = [f"{ANN} posts a small blind of 1", f"{BOB} posts a big blind of 2"]
FOLDED = [
    *OPENING,
    f"{ANN} folds",
    f"Uncalled bet of 1 returned to {BOB}",
    f"{BOB} collected 2 from pot",
]


class PokerNow(HistoryCase):
    def test_a_bomb_pot_on_two_boards(self):
        bomb = pokernow(
            2,
            f"{ANN} posts a bet of 5 (bomb pot bet)",
            f"{BOB} calls 5 (bomb pot bet)",
            "Flop:  [A♠, 7♦, 2♣]",
            "Flop (second board):  [K♠, 8♦, 3♣]",
            f"{BOB} bets 10",
            f"{ANN} raises to 20",
            f"{BOB} calls 20",
            "Turn: A♠, 7♦, 2♣ [9♥]",
            "Turn (second board): K♠, 8♦, 3♣ [J♥]",
            "River: A♠, 7♦, 2♣, 9♥ [4♥]",
            "River (second board): K♠, 8♦, 3♣, J♥ [5♥]",
            f"{ANN} shows a A♦, 10♣.",
            f"{BOB} shows a K♦, 10♦.",
            f"{ANN} collected 25 from pot with Pair, A's (combination: A♠, A♦)",
            f"{BOB} collected 25 from pot with Pair, K's on the second board",
        )
        rows = self.rows(as_log(pokernow(1, *FOLDED) + bomb))[2:]
        for row in rows:
            found = [row[name] for name in ("big_blind", "other_boards", "put_in", "due", "audit")]
            self.assertEqual(found, ["2", "Ks8d3cJh5h", "25", "25", "ok"])
        self.assertEqual([row["seat"] for row in rows], ["1", "4"])

    def test_the_owner_is_who_shows_the_own_cards(self):
        first = pokernow(1, "Your hand is 2♠, 7♦", *FOLDED)
        second = pokernow(2, "Your hand is A♠, K♠", *FOLDED)
        self.check(as_log(first + second), "hand", "", "", "", "")
        log = as_log([*first, *second, f"{BOB} shows a K♠."])
        self.check(log, "hand", "", "2s7d", "", "AsKs")
        self.assertEqual(len(self.rows(log, "--player", "Bob")), 2)

    def test_a_missing_small_blind_is_dead(self):
        dead = f"{BOB} posts a missing small blind of 1"
        entries = [*FOLDED[:2], dead, *FOLDED[2:-1], f"{BOB} collected 3 from pot"]
        text = as_log(pokernow("3 (id: k9)", *entries, game="Pot Limit Omaha Hi/Lo 8 or Better"))
        self.check(text, "hand_id,game,put_in", "k9,omaha8,1", "k9,omaha8,2")

    def test_as_a_spreadsheet_saves_it(self):
        log = as_log(["Game Config Changes\n* Ante: 0 » 1", *pokernow(1, *FOLDED)])
        header, *lines = as_log(pokernow(1, *FOLDED)).splitlines()
        for saved in (
            log.replace(",", ";"),
            log.replace(",", ", ").replace("09T08", "09 08"),
            "\n".join(",".join(line.rsplit(",", 2)[::-1]) for line in [header, *lines]),
            "My game\n" + log.replace("\n", "\r\n"),
            "\n".join([header, *reversed(lines)]),
        ):
            self.assertEqual(self.rows(saved), self.rows(log))

    def test_logs_that_share_ids_are_no_repeats(self):
        log = as_log(pokernow(1, *FOLDED))
        files = self.file(log, "a.csv"), self.file(log.replace("T08", "T09"), "b.csv")
        result = self.ok("history", "--summary", *files, files[0])
        self.assertIn("Ann @ a1,,2,-2.00", result.out)
        self.assertIn("repeated hands that were counted only once: 1", result.err)

    def test_faults(self):
        good = pokernow(2, *FOLDED)
        tip = pokernow(1, *FOLDED, f"{BOB} tips 1")
        self.refused(as_log(tip + good), "<stdin>:11:2: this line is not understood")
        self.refused(as_log(pokernow(1, *FOLDED[:-1])), "2 went into the pot, but 0 was paid")
        result = self.refused(as_log(good[3:] + good + good[:3]), "its beginning is missing")
        self.assertIn("its end is missing", result.err)
        self.assertEqual(result.out, self.ok("history", stdin=as_log(good)).out)


def phh(actions, more="", variant="NT", antes="0, 0", stacks="100, 100"):
    blinds = "bring_in = 1\nsmall_bet = 2" if "F7" in variant else "blinds_or_straddles = [1, 2]"
    return (
        f"variant = '{variant}'\nantes = [{antes}]\n{blinds}\nstarting_stacks = [{stacks}]\n"
        f"actions = {actions.split(', ')}\n{more}\n"
    )


class PHH(HistoryCase):
    def test_heads_up_forced_bets_are_reversed(self):
        text = phh("p2 f", "finishing_stacks = [101, 99]", antes="0, 3")
        self.check(text, "player,put_in,won,folded", "p1,4,5,", "p2,1,0,1")

    def test_what_is_not_known_is_empty(self):
        actions = "d dh p1 ????, d dh p2 As??, p2 cbr 6, p1 f"
        for more in "", "winnings = [0, 0]":
            text = phh(actions, more, stacks="inf, inf")
            self.check(text, "stack,hand,won,due,expected", ",,,0,", ",,,4,", audit="unknown")
        self.check(phh(actions, "winnings = [0, 3.75]"), "won,due", "0,0", "3.75,3.75")
        self.check(phh("p2 cbr 6"), "put_in,due", "2,", "6,", audit="unknown")
        result = self.ok("history", "--summary", stdin=phh(actions))
        self.assertIn("p2,,1,2.00,2.00,100.00,100.00", result.out)
        self.assertIn("counted as the rules would pay them: 1", result.err)

    def test_a_floats_digits_are_rounded_to_four_decimals(self):
        text = phh("p2 f", "winnings = [2, 0]", stacks="99.99995000000001, 10.300049999999999")
        self.check(text, "stack", "100", "10.30")

    def test_a_hand_without_blinds_is_left_out_of_the_win_rate(self):
        walk = phh("p2 f", "winnings = [2, 0]")
        antes_only = phh("p1 cc, p2 cbr 1, p1 f", "winnings = [0, 2]", antes="1, 1")
        text = f"[1]\n{walk}[2]\n{antes_only.replace('[1, 2]', '[0, 0]')}"
        self.assertIn(
            "p1,,2,0.00,0.00,50.00,50.00", self.ok("history", "--summary", stdin=text).out
        )

    def test_a_muck_gives_up_the_pot(self):
        deal = "d dh p1 KsKd, d dh p2 AsAd, p2 cc, p1 cc, d db 2c7d9h, d db Js, d db 3c, p1 sm -"
        self.check(phh(f"{deal}, p2 sm", "winnings = [4, 0]"), "hand", "KsKd", "AsAd")
        self.check(phh(f"{deal}, p2 sm -", "winnings = [4, 0]"), "due", "0", "4", audit="wrong")

    def test_two_runouts(self):
        actions = (
            "p2 cc, p1 cc, d db 2h7h9c, d db Js, p1 cbr 9, p2 cc, p1 sm AsAd, p2 sm KhQh, "
            "d db 3c, d db Tc"
        )
        text = phh(actions, "winnings = [11, 11]", stacks="11, 11")
        self.check(text, "other_boards,expected", "2h7h9cJsTc,16", "2h7h9cJsTc,6")

    def test_stud_and_draw(self):
        stud = (
            "d dh p1 AcAd2s, d dh p2 ????Kd, p1 pb, p2 cc, d dh p1 3s, d dh p2 Ks, p2 cbr 2, p1 f"
        )
        text = phh(stud, "winnings = [0, 4]", "F7S", "1, 1")
        self.check(text, "game,big_blind,hand,folded,put_in", "high,2,AcAd2s3s,2,2", "high,2,,,2")
        draw = "d dh p1 As2d3cKc, p2 cc, p1 cc, p1 sd Kc, p2 sd, d dh p1 4h, p1 cbr 2, p2 f"
        self.check(phh(draw, "winnings = [4, 0]", "FB"), "hand,folded", "As2d3c4h,", ",2")

    def test_toml(self):
        text = """# Made from "PokerStars Hand #1: Hold'em".
            variant = "NT"  # no limit
            antes = [0.0, 0]
            blinds_or_straddles = [ 500, 1_000 ]
            starting_stacks = [10_000, 9000.30000000000000004]
            _notes = {a = [[1], "]"]}
            event = '''two
            lines'''
            actions = [
              # Before the flop
              "p2 f # too tight", "",
            ]
            "players" = ["Zo\\u00eb \\"Z\\"", 'a\\b']
            year = 2024
            month = 3
            day = 9
            time = 08:05:00
            currency_symbol = '€'
            winnings = [1000, 0]
        """
        self.check(
            text,
            "time,currency,player,stack",
            '2024-03-09T08:05:00,EUR,Zoë "Z",10000.00',
            "2024-03-09T08:05:00,EUR,a\\b,9000.30",
        )

    def test_faults(self):
        self.refused(phh("p2 straddles 4"), "5:12: this action is not understood")
        self.refused(phh("p2 cbr 101"), "puts in 101, but has a stack of only 100")
        self.refused(phh("p2 f", "winnings = [9, 0]"), "but 8 was paid out")
        self.refused(phh("p2 f", antes="0"), "2:9: antes must be an amount for each player")
        self.refused(phh("p2 f", variant="XX"), "1:11: handrank does not support")
        self.refused(phh("p2 f") * 2, "7:1: variant is given twice")
        self.refused("variant = 'NT'\n", "has no antes")


if __name__ == "__main__":
    unittest.main()
