/* What the kernels and equity take for granted about a game's row. */
#include "gen.h"

#include "lib/kernel/fixed_sizes.h"

static void require_of(const hr_rules *game, bool condition, const char *what) {
    char message[200];
    (void)snprintf(message, sizeof message, "the game %s: %s", game->name, what);
    require(condition, message);
}

static bool holds(hr_fixed_sizes sizes, unsigned cards) {
    return sizes.hand + sizes.board == cards;
}

static bool kernels_take(const hr_scoring *scoring) {
    if (scoring->play == HR_PLAY_WILD || scoring->play == HR_PLAY_ALL) {
        return scoring->board == 0 &&
               (scoring->play == HR_PLAY_WILD ? scoring->hand >= 5 : scoring->hand <= 5);
    }
    HR_RETURN_FOR_SIZES(scoring, holds, scoring->hand + scoring->board);
    return false;
}

static void check_sizes(const hr_rules *game, unsigned hand, unsigned board) {
    const order_rules *order = &all_rules[game->order];
    const hr_scoring scoring = {.play = game->play, .hand = hand, .board = board};
    require_of(game, hand <= HR_MAX_HAND && hand + board <= HR_MAX_CARDS && kernels_take(&scoring),
               "the kernels lack one of its sizes");
    if (game->play == HR_PLAY_ANY_FIVE) {
        const bool has_flushes = has_category(order, HR_CATEGORY_FLUSH);
        require_of(game, hand + board <= order->most_cards,
                   "its order has no table for so many cards");
        require_of(game, hand + board == 5 || !has_flushes || !order->low_wins,
                   "the kernels always play a flush, which a low hand would avoid");
        require_of(game, board == 0 || (hand == 2 && has_flushes),
                   "any five with a board needs two cards, and an order with flushes");
    }
}

static void check_game(const hr_rules *game) {
    require(game->name != NULL && game->summary != NULL, "a game has no row in game_list.c");
    const order_rules *order = &all_rules[game->order];
    const bool is_badugi = game->play == HR_PLAY_BADUGI;
    const bool has_board = game->with_board.most != 0;
    require_of(game, has_board || game->alone.most != 0, "it has no size of hand");
    require_of(game, order->worst_low == 0, "an order with a qualifier is only for hi-lo's low");
    require_of(game,
               is_badugi == has_category(order, HR_CATEGORY_ONE_CARD) && !(is_badugi && has_board),
               "badugi's play and order go together, and take no board");
    require_of(game, game->play != HR_PLAY_TWO_AND_THREE || game->order == HR_ORDER_HIGH,
               "Omaha's tables are for HR_ORDER_HIGH alone");
    const bool is_wild = game->play == HR_PLAY_WILD;
    require_of(game,
               is_wild == (game->order == HR_ORDER_WILD) &&
                   is_wild == (game->wild != HR_WILD_NONE) && !(is_wild && game->hi_lo),
               "wild cards have their own play and order, and no low");
    require_of(game, (game->play == HR_PLAY_ALL) == (game->order == HR_ORDER_PARTIAL),
               "only the order `partial` has hands of every size");
    require_of(game, !game->hi_lo || (!is_badugi && order->lowest_face == HR_DEUCE),
               "a low needs five cards from the whole deck");
    require_of(game,
               !game->takes_ranges || (has_board && game->play == HR_PLAY_ANY_FIVE && !game->hi_lo),
               "ranges need two cards, a board, and no low");
    for (unsigned hand = 1; hand <= UINT8_MAX; hand++) {
        for (unsigned board = 0; board <= HR_MAX_BOARD; board++) {
            if (hr_rules_allow(game, hand, board)) {
                check_sizes(game, hand, board);
            }
        }
    }
}

void check_games(void) {
    for (unsigned i = 0; i < HR_GAME_COUNT; i++) {
        check_game(&hr_games[i]);
    }
}
