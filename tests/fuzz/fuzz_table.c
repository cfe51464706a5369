/* The vector table reader against its plain twin. The input's first line is a header, and the rest
 * comes three times, so that rows are read in batches after some were read with care. */
#include "../unit/scored.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void compare_indexes(const char *text, size_t length, char delimiter) {
    static hr_cell_index plain;
    static hr_cell_index fast;
    hr_scalar_decoder.cells->index(text, length, delimiter, &plain);
    hr_fastest_kernel()->decode->cells->index(text, length, delimiter, &fast);
    if (fast.lines != plain.lines || fast.count != plain.count ||
        memcmp(fast.marks, plain.marks, plain.count * sizeof plain.marks[0]) != 0) {
        abort();
    }
}

/* The first two bytes choose the options. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 3 || size > 800) {
        return 0;
    }
    const hr_game game = (hr_game)(data[0] % HR_GAME_COUNT);
    const bool annotating = data[1] & 1;
    const hr_kernel careful = {"careful", &hr_scalar_ranker, NULL};
    score_options options = {.rows = {.game = game,
                                      .hands = hr_games[game].hi_lo || (data[1] & 2) ? 1 : 2,
                                      .input = data[1] & 4 ? INPUT_IDS : INPUT_TEXT,
                                      .mixed = data[1] & 8},
                             .format = FORMAT_CSV,
                             .scan = {.on_error = data[1] & 16 ? ON_ERROR_STOP : ON_ERROR_MARK},
                             .kernel = &careful};
    if (annotating) {
        options.rows = for_annotating(options.rows);
        options.rows.game_may_change = game == HR_GAME_HIGH && (data[1] & 32);
    }
    static column_list columns;
    columns.count = 0;
    if (!annotating && (data[1] & 32)) {
        parse_columns(data[1] & 64 ? "b,a.0,flop" : "3,2", ANY_CARDS, &columns, &(hr_fault){0});
        options.rows.columns = &columns;
    }
    const line header = hr_first_line_of((const char *)data + 2, size - 2);
    buffer text = {0};
    buffer_add_bytes(&text, header.text, header.whole);
    for (size_t i = 0; i < 3; i++) {
        buffer_add_bytes(&text, header.text + header.whole, size - 2 - header.whole);
    }
    compare_indexes(text.bytes, text.length, ',');
    compare_indexes(text.bytes, text.length, HR_JSON);

    scored slow = score_memory(text.bytes, text.length, &options);
    options.scan.chunk_bytes = data[1] & 128 ? 50 : 0;
    options.kernel = hr_fastest_kernel();
    scored fast = score_memory(text.bytes, text.length, &options);
    if (!same_transcript(&fast, &slow)) {
        abort();
    }
    buffer_free(&fast.transcript);
    buffer_free(&slow.transcript);
    buffer_free(&text);
    return 0;
}
