/* What the targets for hand histories check, each on the inputs of one format: no product depends
 * on the chunks, and JSON holds no control character but the line ends. */
#pragma once

#include "../history/transcript.h"
#include "rows/history/formats.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The length chooses the options, so that a seed is a plain history. */
static inline int fuzz_history(const history_format *format, const uint8_t *data, size_t size) {
    const span text = {(const char *)data, (const char *)data + size};
    if (size == 0 || recognise_history(text) != format) {
        return 0;
    }
    history_options options = {.product = (history_product)(size % 4),
                               .style = {FORMAT_CSV, .is_for_terminal = size % 5 == 0},
                               .player = size % 4 == HISTORY_PICTURE ? "Ann" : NULL,
                               .on_error = (on_error)(size % 3)};
    if (!is_the_same_in_chunks(text, options, 1 + size % 300)) {
        abort();
    }
    options = (history_options){HISTORY_ROWS, {.format = FORMAT_JSONL}, .on_error = ON_ERROR_MARK};
    transcript made = transcribe(text, &options, UINT64_MAX);
    for (size_t i = 0; i + 1 < made.output.length; i++) {
        const uint8_t byte = (uint8_t)made.output.bytes[i];
        if (byte < ' ' && (byte != '\n' || made.output.bytes[i - 1] != '}')) {
            abort();
        }
    }
    free_transcript(&made);
    return 0;
}
