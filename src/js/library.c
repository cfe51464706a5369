/* The full module: the library's calls for ranks, and the whole program for the rest. */
#include "js/exports.h"

#include "lib/core/games.h"

#include <handrank/handrank.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv);

/* Small enough for the second-level cache. ranks.ts states the same number. */
enum { BATCH_ROWS = 4096 };
static hr_card batch_cards[BATCH_ROWS * HR_MAX_CARDS];
static hr_rank batch_ranks[BATCH_ROWS];

EXPORTED(batchCardsAddress) hr_card *batch_cards_address(void) {
    return batch_cards;
}

EXPORTED(batchRanksAddress) hr_rank *batch_ranks_address(void) {
    return batch_ranks;
}

/* Returns the game with the name in the text, or -1. */
EXPORTED(parseGame) int parse_game(void) {
    hr_game game = HR_GAME_HIGH;
    return hr_parse_game(passed_text, &game, &last_error) == HR_OK ? (int)game : -1;
}

EXPORTED(isHiLo) bool is_hi_lo(hr_game game) {
    return hr_games[game].hi_lo;
}

EXPORTED(rankCount) hr_rank rank_count(hr_game game) {
    return hr_rank_count(game);
}

/* How many of these cards are the board, when no board is given separately. */
EXPORTED(impliedBoard) size_t implied_board(hr_game game, size_t count) {
    const size_t board = hr_implied_board(&hr_games[game], count);
    return board < count ? board : 0;
}

EXPORTED(rankHand) hr_rank rank_hand(hr_game game, size_t hand, size_t board, bool low) {
    return (low ? hr_eval_low : hr_eval_board)(game, passed_cards, hand, passed_cards + hand,
                                               board);
}

/* Returns how many rows are invalid. */
EXPORTED(rankBatch)
size_t rank_batch(hr_game game, size_t hand, size_t board, bool low, size_t rows) {
    return (low ? hr_eval_low_batch : hr_eval_board_batch)(game, batch_cards, hand, board, rows,
                                                           batch_ranks);
}

EXPORTED(describeRank) const char *describe_rank(hr_game game, hr_rank rank) {
    hr_describe(game, rank, passed_text, HR_TEXT_SIZE);
    return passed_text;
}

EXPORTED(nameCategory) const char *name_category(hr_game game, hr_rank rank) {
    return rank == HR_NO_LOW ? describe_rank(game, rank)
                             : hr_category_name(hr_rank_category(game, rank));
}

EXPORTED(formatCards) const char *format_cards(hr_game game, size_t count) {
    hr_format_game_cards(game, passed_cards, count, passed_text, TEXT_CAPACITY);
    return passed_text;
}

EXPORTED(allocate) void *allocate(size_t size) {
    return malloc(size);
}

/* `words` comes from allocate, and holds `count` strings end to end. */
EXPORTED(runProgram) int run_program(char *words, int count) {
    char **list = calloc((size_t)count + 1, sizeof *list);
    if (list == NULL) {
        abort();
    }
    for (int i = 0; i < count; i++) {
        list[i] = i == 0 ? words : strchr(list[i - 1], '\0') + 1;
    }
    const int status = main(count, list);
    free(list);
    free(words);
    return status;
}
