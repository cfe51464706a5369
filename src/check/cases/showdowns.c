#include "check/cases/showdowns.h"

#include "check/cases/draw.h"

#include <handrank/cards.h>
#include <inttypes.h>

settlement settle_dealt(const hr_kernel *kernel, hr_scoring scoring,
                        const dealt_showdown *showdown) {
    hr_player players[MOST_PLAYERS];
    for (size_t i = 0; i < showdown->players; i++) {
        const dealt_seat *seat = &showdown->seats[i];
        players[i] = (hr_player){.cards = seat->cards,
                                 .card_count = scoring.hand,
                                 .chips = seat->chips,
                                 .folded = seat->folded};
    }
    const hr_seating seating = {.game = scoring.game,
                                .players = players,
                                .player_count = showdown->players,
                                .board = showdown->board,
                                .board_count = scoring.board};
    settlement settled;
    settled.pot_count = hr_settle_seating(kernel, &seating, settled.outcomes, settled.pots);
    return settled;
}

static uint64_t common_divisor(uint64_t one, uint64_t other) {
    while (other != 0) {
        const uint64_t rest = one % other;
        one = other;
        other = rest;
    }
    return one;
}

static uint64_t common_multiple(uint64_t one, uint64_t other) {
    return other != 0 ? one / common_divisor(one, other) * other : one;
}

/* Each stake divides, and not only each pot: a program may cut the pots at folded stakes too. */
void even_out_stakes(hr_scoring scoring, dealt_showdown *showdown) {
    const settlement settled = settle_dealt(hr_fastest_kernel(), scoring, showdown);
    uint64_t unit = 1;
    for (const hr_pot *pot = settled.pots; pot < settled.pots + settled.pot_count; pot++) {
        const uint64_t halves = pot->low_winners != 0 ? 2 : 1;
        unit = common_multiple(unit, halves * hr_count_seats(pot->winners));
        unit = common_multiple(unit, halves * hr_count_seats(pot->low_winners));
    }
    uint64_t step = 0;
    for (size_t i = 0; i < showdown->players; i++) {
        step = common_divisor(step, showdown->seats[i].chips);
    }
    for (size_t i = 0; step != 0 && i < showdown->players; i++) {
        showdown->seats[i].chips = showdown->seats[i].chips / step * unit;
    }
}

bool could_be_played(const dealt_showdown *showdown) {
    size_t shown = 0;
    uint64_t most[2] = {0, 0}; /* by whether they folded */
    for (const dealt_seat *seat = showdown->seats; seat < showdown->seats + showdown->players;
         seat++) {
        shown += !seat->folded;
        most[seat->folded] = seat->chips > most[seat->folded] ? seat->chips : most[seat->folded];
    }
    return shown >= 2 && most[true] <= most[false];
}

/* A quarter of the seats fold. Half of the others call the bet, and the rest put in less. */
static void place_bets(hr_scoring scoring, dealt_showdown *showdown, hr_random *random) {
    enum { LARGEST_BET = 20 };
    static const uint64_t denominations[] = {1, 5, 25, 100, 1000};
    dealt_seat *const end = showdown->seats + showdown->players;
    do {
        const uint32_t bet = 1 + hr_random_below(random, LARGEST_BET);
        for (dealt_seat *seat = showdown->seats; seat < end; seat++) {
            seat->folded = hr_random_below(random, 4) == 0;
            const bool calls = !seat->folded && hr_random_below(random, 2) == 0;
            seat->chips = calls ? bet : 1 + hr_random_below(random, bet);
        }
    } while (!could_be_played(showdown));
    even_out_stakes(scoring, showdown);
    const uint64_t denomination =
        denominations[hr_random_below(random, HR_COUNT_OF(denominations))];
    for (dealt_seat *seat = showdown->seats; seat < end; seat++) {
        seat->chips *= denomination;
    }
}

dealt_showdown deal_showdown(hr_scoring scoring, size_t players, uint64_t seed, uint64_t index) {
    hr_card cards[HR_MAX_ROW_CARDS];
    hr_deal(scoring.game, seed, index, players * scoring.hand + scoring.board, 1, cards, NULL);
    dealt_showdown dealt = {.players = players};
    for (size_t i = 0; i < players; i++) {
        memcpy(dealt.seats[i].cards, cards + i * scoring.hand, scoring.hand);
    }
    memcpy(dealt.board, cards + players * scoring.hand, scoring.board);
    hr_random random = hr_random_stream(~seed, index); /* not the stream that chose the cards */
    place_bets(scoring, &dealt, &random);
    return dealt;
}

/* The first `lows` cards have different faces, eight or lower, while the stub has such. */
static void draw_hand(uint64_t *stub, size_t lows, hr_card *cards, size_t count,
                      hr_random *random) {
    uint64_t wished = hr_cards_of_face(HR_ACE) | ~cards_from(hr_make_card(HR_EIGHT + 1, 0));
    for (size_t i = 0; i < count; i++) {
        cards[i] = draw_wished(stub, i < lows ? wished : 0, random);
        wished &= ~hr_cards_of_face(hr_face(cards[i]));
    }
}

dealt_showdown stage_showdown(hr_scoring scoring, size_t players, uint64_t seed, uint64_t index) {
    enum { LOWS_ON_BOARD = 3, LOWS_IN_ALL = 5 };
    hr_random random = hr_random_stream(seed, index);
    uint64_t stub = hr_deck_cards(rules_in(scoring));
    const bool has_lows = hr_count_sides(rules_in(scoring)) == 2;
    const size_t lows_in_hand = LOWS_IN_ALL - (scoring.board > 0 ? LOWS_ON_BOARD : 0);
    dealt_showdown dealt = {.players = players};
    draw_hand(&stub, has_lows ? LOWS_ON_BOARD : 0, dealt.board, scoring.board, &random);
    for (size_t i = 0; i < players; i++) {
        hr_card *cards = dealt.seats[i].cards;
        if (i > 0 && hr_random_below(&random, 2) == 0) {
            const hr_card *twin = dealt.seats[hr_random_below(&random, (uint32_t)i)].cards;
            for (size_t at = 0; at < scoring.hand; at++) {
                cards[at] = draw_wished(&stub, hr_cards_of_face(hr_face(twin[at])), &random);
            }
        } else {
            const bool goes_low = has_lows && hr_random_below(&random, 2) == 0;
            draw_hand(&stub, goes_low ? lows_in_hand : 0, cards, scoring.hand, &random);
        }
    }
    place_bets(scoring, &dealt, &random);
    return dealt;
}

size_t spell_showdown(hr_scoring scoring, const dealt_showdown *showdown,
                      char text[LONGEST_SHOWDOWN]) {
    hr_text line = hr_text_in(text, LONGEST_SHOWDOWN);
    char cards[2 * HR_MAX_HAND + 1];
    for (size_t i = 0; i < showdown->players; i++) {
        const dealt_seat *seat = &showdown->seats[i];
        hr_format_game_cards(scoring.game, seat->cards, scoring.hand, cards, sizeof cards);
        hr_text_format(&line, "%s%s=%" PRIu64, i > 0 ? " | " : "", seat->folded ? "fold" : cards,
                       seat->chips);
    }
    if (scoring.board > 0) {
        hr_format_game_cards(scoring.game, showdown->board, scoring.board, cards, sizeof cards);
        hr_text_format(&line, " | %s", cards);
    }
    return line.length;
}
