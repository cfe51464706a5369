/* The vector path against the tokenizer. The input's first line is repeated into a long file, and
 * the rest is spliced into the middle of it, so that whole blocks reach the kernels. */
#include "../unit/scored.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void add_copies(buffer *text, const line *first, size_t copies) {
    for (size_t i = 0; i < copies; i++) {
        buffer_add_bytes(text, first->text, first->whole);
    }
}

/* The first three bytes choose the options. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 4 || size > 600) {
        return 0;
    }
    const hr_game game = (hr_game)(data[0] % HR_GAME_COUNT);
    const hr_kernel tokenizer_only = {"tokenizer", &hr_scalar_ranker, NULL};
    score_options options = {.rows = {.game = game,
                                      .hands = hr_games[game].hi_lo ? 1 : 1 + (data[1] & 1U),
                                      .one_deck = data[1] & 2,
                                      .mixed = data[1] & 4},
                             .format = data[1] & 8 ? FORMAT_CSV : FORMAT_TEXT,
                             .scan = {.on_error = (on_error)((data[1] >> 4 & 3) % 3)},
                             .kernel = &tokenizer_only};
    if (data[1] & 64) {
        static column_list columns;
        columns.count = 0;
        parse_columns("6-9,1-5,11", ANY_CARDS, &columns, &(hr_fault){0});
        options.rows.columns = &columns;
    }
    const line first = hr_first_line_of((const char *)data + 3, size - 3);
    buffer text = {0};
    add_copies(&text, &first, 1 + data[2] % 32);
    buffer_add_bytes(&text, first.text + first.whole, size - 3 - first.whole);
    add_copies(&text, &first, 70);

    scored slow = score_memory(text.bytes, text.length, &options);
    options.scan.chunk_bytes = data[2] & 128 ? 100 : 0;
    for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
        options.kernel = hr_kernel_at(k);
        scored fast = score_memory(text.bytes, text.length, &options);
        if (!same_transcript(&fast, &slow)) {
            abort();
        }
        buffer_free(&fast.transcript);
    }
    buffer_free(&slow.transcript);
    buffer_free(&text);
    return 0;
}
