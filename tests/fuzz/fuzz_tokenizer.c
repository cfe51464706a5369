/* Any bytes as a line. What is accepted must be valid hands that read back the same when written
 * plainly; what is refused must get a message that is safe to print. */
#include "rows/read/row.h"
#include "rows/source/failure.h"

#include <handrank/handrank.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition) {
    if (!condition) {
        abort();
    }
}

static void require_printable(const char *text) {
    for (; *text != '\0'; text++) {
        require((uint8_t)*text >= ' ' && *text != 0x7F);
    }
}

static void check_flat_list(const char *text, size_t length) {
    hr_card cards[HR_DECK];
    hr_card again[HR_DECK];
    char plain[2 * HR_DECK + 1];
    size_t count = 0;
    size_t count_again = 0;
    hr_error error;
    if (hr_parse_cards(text, length, cards, HR_DECK, &count, &error) != HR_OK) {
        require(error.column >= 1 && error.column <= length);
        require_printable(error.message);
        return;
    }
    const size_t written = hr_format_cards(cards, count, plain, sizeof plain);
    require(hr_parse_cards(plain, written, again, HR_DECK, &count_again, NULL) == HR_OK);
    require(count == count_again && memcmp(cards, again, count) == 0);
}

static void check_line(const row_format *format, const char *text, size_t length) {
    row found;
    located_fault what;
    if (parse_row(format, text, length, &found, &what.fault) != HR_OK) {
        require(what.fault.offset <= length);
        locate_fault(&what, text, length, 1);
        require_printable(what.fault.message);
        require_printable(what.excerpt);
        return;
    }
    const hr_card *cards = found.cards;
    for (size_t i = 0; found.count > 0 && i < format->hands; i++) {
        const row_shape shape = found.shape;
        require(found.count == cards_in_row(shape));
        require(hr_eval_board(format->game, cards + i * shape.hand, shape.hand,
                              cards + found.count - shape.board, shape.board) != 0);
    }
}

/* The first two bytes choose the format. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) {
        return 0;
    }
    row_format format = {.game = (hr_game)(data[0] % HR_GAME_COUNT),
                         .hands = 1 + (data[1] & 1U),
                         .input = (input_kind)((data[1] >> 1 & 3) % 3),
                         .mixed = data[1] & 8};
    if (data[1] & 64) {
        static column_list columns;
        columns.count = 0;
        parse_columns("6-9,1-5,11", ANY_CARDS, &columns, &(hr_fault){0});
        format.columns = &columns;
    }
    check_flat_list((const char *)data + 2, size - 2);
    check_line(&format, (const char *)data + 2, size - 2);
    return 0;
}
