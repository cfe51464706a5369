#include "rows/source/chunks.h"

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

enum { CHUNKS_TO_DOUBLE = 256, LIKELY_LONGEST = 4096 };

static size_t next_chunk_bytes(const chunker *from) {
    return from->starts_small
               ? (size_t)smaller(1 + from->bytes_cut / CHUNKS_TO_DOUBLE, from->chunk_bytes)
               : from->chunk_bytes;
}

/* Drops what belongs to the chunk before: the rest of its long line, or of its line end. */
static void drop_leftovers(chunker *from) {
    const buffer *bytes = &from->input->ahead;
    if (from->inside_long_line && bytes->length > 0) {
        const line rest = hr_first_line_of(bytes->bytes, bytes->length);
        from->inside_long_line = rest.length == rest.whole;
        from->after_cr = !from->inside_long_line && rest.text[rest.length] == '\r';
        source_skip(from->input, rest.length + !from->inside_long_line);
    }
    const size_t feed = bytes->length > 0 && bytes->bytes[0] == '\r';
    if (from->after_cr && feed < bytes->length) {
        source_skip(from->input, bytes->bytes[feed] == '\n' ? feed + 1 : 0);
        from->after_cr = false;
    }
}

/* The CRs at the end that must wait for more bytes. One that follows another always does, as it is
 * either a blank line or the middle of CR CR LF. */
static size_t held_returns(const chunker *from) {
    const buffer *bytes = &from->input->ahead;
    size_t count = 0;
    while (count < 2 && count < bytes->length && bytes->bytes[bytes->length - 1 - count] == '\r') {
        count++;
    }
    return count == 0 || from->keeps_line_ends || from->after_cr ? count : count - 1;
}

/* How much of the bytes read so far can make a chunk. */
static size_t usable_length(const chunker *from) {
    const buffer *bytes = &from->input->ahead;
    if (from->row_bytes != 0) {
        const size_t length = (size_t)smaller(bytes->length, from->end - from->input->position);
        return length - length % from->row_bytes;
    }
    const size_t length = bytes->length - (from->input->ended ? 0 : held_returns(from));
    const size_t whole = hr_whole_lines_length(bytes->bytes, length);
    return from->input->ended || length - whole > from->longest_line ? length : whole;
}

static cut_result end_of_chunks(const chunker *from, failure *why) {
    const source *input = from->input;
    if (input->at_end.kind == FAILURE_NONE || from->end < input->size) {
        return CUT_ENDED;
    }
    *why = input->at_end;
    return CUT_FAILED;
}

static cut_result cut_stream(chunker *from, bool may_wait, chunk *next, failure *why) {
    source *input = from->input;
    buffer *bytes = &input->ahead;
    size_t usable = 0;
    for (;;) {
        drop_leftovers(from);
        usable = usable_length(from);
        const bool ready = source_is_ready(input);
        if (input->ended || (usable > 0 && (!ready || bytes->length >= from->chunk_bytes))) {
            break;
        }
        if (!ready && !may_wait) {
            return CUT_WOULD_WAIT;
        }
        const size_t room = bytes->length < from->chunk_bytes ? from->chunk_bytes - bytes->length
                                                              : from->chunk_bytes;
        if (!source_read(input, room, why)) {
            return CUT_FAILED;
        }
    }
    if (usable == 0) {
        return end_of_chunks(from, why);
    }
    if (from->starts_small) { /* but not so small that moving the rest up would take long */
        const size_t least = next_chunk_bytes(from) + usable / CHUNKS_TO_DOUBLE / 2;
        usable = least < usable ? hr_next_line_start(bytes->bytes, usable, least) : usable;
    }
    from->bytes_cut += usable;
    const buffer filled = *bytes;
    *bytes = next->storage;
    bytes->length = 0;
    buffer_add_bytes(bytes, filled.bytes + usable, filled.length - usable);
    *next = (chunk){input->position, input->position + usable, filled.bytes,
                    usable,          input->position,          filled};
    input->position += usable;
    if (from->row_bytes == 0) {
        from->after_cr = next->text[usable - 1] == '\r';
        from->inside_long_line = !from->after_cr && next->text[usable - 1] != '\n';
    }
    return !bytes->failed || fail_no_memory(why) ? CUT_MADE : CUT_FAILED;
}

cut_result cut_chunk(chunker *from, bool may_wait, chunk *next, failure *why) {
    source *input = from->input;
    if (input->position >= from->end) {
        return end_of_chunks(from, why);
    }
    if (input->is_stream) {
        return cut_stream(from, may_wait, next, why);
    }
    const size_t unit = from->row_bytes != 0 ? from->row_bytes : 1;
    const size_t wanted = next_chunk_bytes(from);
    size_t bytes = wanted > unit ? wanted / unit * unit : unit;
    if (wanted < from->chunk_bytes &&
        from->row_bytes == 0) { /* or most chunks would have no line */
        const size_t seen = (size_t)smaller(bytes + LIKELY_LONGEST, input->size - input->position);
        const char *text = source_view(input, input->position, seen, &next->storage, why);
        if (text == NULL) {
            return CUT_FAILED;
        }
        bytes = bytes < seen ? hr_next_line_start(text, seen, bytes) : bytes;
    }
    from->bytes_cut += bytes;
    next->text = NULL;
    next->from = input->position;
    next->to = input->position = smaller(input->position + bytes, from->end);
    return CUT_MADE;
}

static bool view_range(const source *input, uint64_t from, uint64_t to, chunk *which,
                       failure *why) {
    which->offset = from;
    which->length = (size_t)(smaller(to, input->size) - from);
    which->text = source_view(input, from, which->length, &which->storage, why);
    return which->text != NULL;
}

bool load_chunk(const chunker *from, chunk *which, failure *why) {
    if (which->text != NULL || from->row_bytes != 0) {
        return which->text != NULL || view_range(from->input, which->from, which->to, which, why);
    }
    /* Lines need the byte before the range, and enough after it to finish the last or refuse it. */
    const size_t before = which->from > from->first_line;
    const size_t range_end = (size_t)(which->to - which->from) + before;
    for (size_t reach = LIKELY_LONGEST;; reach = from->longest_line + 2) {
        if (!view_range(from->input, which->from - before, which->to + reach, which, why)) {
            return false;
        }
        const size_t start =
            hr_next_line_start(which->text, (size_t)smaller(which->length, range_end + 2), before);
        const size_t end =
            start < range_end ? hr_next_line_start(which->text, which->length, range_end) : start;
        if (end + 1 < range_end + reach || reach > from->longest_line) {
            which->length = end;
            advance_chunk(which, start);
            return true;
        }
    }
}

bool count_lines_before(const chunker *from, uint64_t offset, uint64_t *count, failure *why) {
    if (from->row_bytes != 0) {
        *count += (offset - from->first_line) / from->row_bytes;
        return true;
    }
    *count += offset > from->first_line;
    /* Each step sees two bytes more, which tell whether a CR ends a line. */
    enum { STEP = 64 * 1024 };
    buffer text = {0};
    bool is_read = buffer_reserve(&text, STEP + 2) != NULL || fail_no_memory(why);
    for (uint64_t at = from->first_line; is_read && at + 1 < offset; at += STEP) {
        const size_t own = (size_t)smaller(STEP, offset - 1 - at);
        const size_t seen = (size_t)smaller(own + 2, from->input->size - at);
        is_read = source_copy(from->input, at, seen, text.bytes, why);
        *count += is_read ? hr_count_line_ends(text.bytes, seen) -
                                hr_count_line_ends(text.bytes + own, seen - own)
                          : 0;
    }
    buffer_free(&text);
    return is_read;
}
