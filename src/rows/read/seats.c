#include "rows/read/seats.h"

#include "lib/core/error.h"

#include <handrank/cards.h>

void start_written(written_table *written, hr_game game) {
    written->table = (hr_table){.game = game, .players = written->players};
    written->board_offset = written->card_count = 0;
    written->seats_with_chips = 0;
}

const hr_player *first_shown_hand(const hr_table *table) {
    for (size_t seat = 0; seat < table->player_count; seat++) {
        if (!table->players[seat].folded) {
            return &table->players[seat];
        }
    }
    return NULL;
}

/* A stake left out would count as nothing, and change every pot. */
static hr_status check_all_have_chips(const written_table *written, hr_error *error) {
    const uint64_t seats = written->seats_with_chips;
    for (size_t seat = 0; seats != 0 && seat < written->table.player_count; seat++) {
        if ((seats & hr_seat_bit(seat)) == 0) {
            hr_fail(error, HR_ERROR_SYNTAX,
                    "no chips are given, but player %zu has them; give them for all or for none",
                    hr_first_seat(seats) + 1);
            return hr_blame_seat(error, HR_ERROR_SYNTAX, seat + 1);
        }
    }
    return HR_OK;
}

hr_status settle_written(written_table *written, const hr_kernel *kernel, size_t *offset,
                         hr_error *error) {
    const hr_card *culprit = NULL;
    hr_status status = hr_check_table(&written->table, &culprit, error);
    status = status == HR_OK ? check_all_have_chips(written, error) : status;
    if (status == HR_OK) {
        written->pot_count =
            hr_settle_table(kernel, &written->table, written->outcomes, written->pots);
    } else if (culprit != NULL) {
        *offset = written->card_offsets[culprit - written->cards];
    } else {
        *offset =
            error->player > 0 ? written->player_offsets[error->player - 1] : written->board_offset;
    }
    return status;
}

hand_in_words describe_seat(const written_table *settled, size_t seat, hr_side side) {
    const hr_table *table = &settled->table;
    const hr_player *player = &table->players[seat];
    hr_card best[5];
    const size_t count = (side == HR_SIDE_LOW ? hr_best_low_cards : hr_best_cards)(
        table->game, player->cards, player->card_count, table->board, table->board_count, best);
    hand_in_words words;
    hr_format_cards(best, count, words.best, sizeof words.best);
    hr_describe(side == HR_SIDE_LOW ? HR_GAME_RAZZ : table->game,
                hr_side_rank(&settled->outcomes[seat], side), words.description,
                sizeof words.description);
    return words;
}
