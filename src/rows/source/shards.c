#include "rows/source/shards.h"

#include "rows/source/quotes.h"

bool make_divisible(source *input, uint64_t *span, failure *why) {
    /* The offsets of UTF-16 and of a JSON array count the text after conversion. */
    *span = input->size / (input->is_stream ? 2 : 1);
    if (!input->is_stream || input->size > 0) {
        const bool is_seekable = !input->is_stream || source_make_seekable(input, why);
        *span = input->is_json_array ? input->size : *span;
        return is_seekable;
    }
    const bool is_packed = input->unpacker.program != NULL;
    size_t waiting = 0;
    return source_peek(input, 1, &waiting, why) != NULL &&
           ((waiting == 0 && input->position == 0) ||
            fail_input(why, FAILURE_USAGE, is_packed ? HR_HINT_UNDIVIDED : HR_HINT_WHOLE_INPUT,
                       "%s cannot be divided into shards",
                       is_packed ? "a compressed file" : "a pipe"));
}

/* The offset of the shard that has `before` shards before it. */
static uint64_t shard_start(const chunker *whole, const shard_choice *wanted, uint64_t before) {
    const uint64_t shards = wanted->shards;
    const uint64_t first = whole->first_line;
    const size_t row_bytes = whole->row_bytes;
    const uint64_t units = row_bytes != 0 ? (whole->end - first) / row_bytes : wanted->span;
    const uint64_t share = units / shards * before + units % shards * before / shards;
    const uint64_t offset = row_bytes != 0 ? first + share * row_bytes : share;
    return before == shards || offset > whole->end ? whole->end : offset < first ? first : offset;
}

bool cut_to_shard(chunker *whole, const shard_choice *wanted, failure *why) {
    uint64_t ends[2];
    for (size_t i = 0; i < 2; i++) {
        ends[i] = shard_start(whole, wanted, wanted->shard - 1 + i);
        if (wanted->delimiter != 0 && ends[i] < whole->end &&
            !move_to_row_start(whole->input, whole->first_line, wanted->delimiter, &ends[i], why)) {
            return false;
        }
    }
    whole->input->position = ends[0];
    whole->end = ends[1];
    return true;
}
