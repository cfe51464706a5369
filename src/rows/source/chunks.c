#include "rows/source/chunks.h"

#include <errno.h>

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* Drops what belongs to the chunk before: the rest of its long line, or the LF of its CRLF. */
static void drop_leftovers(chunker *from) {
    const buffer *bytes = &from->input->ahead;
    size_t dropped = 0;
    if (from->inside_long_line && bytes->length > 0) {
        const line rest = hr_first_line_of(bytes->bytes, bytes->length);
        dropped = rest.whole;
        from->inside_long_line = rest.length == rest.whole;
        from->after_cr = bytes->bytes[dropped - 1] == '\r';
    }
    if (from->after_cr && dropped < bytes->length) {
        dropped += bytes->bytes[dropped] == '\n';
        from->after_cr = false;
    }
    source_skip(from->input, dropped);
}

/* How much of the bytes read so far can make a chunk. */
static size_t usable_length(const chunker *from) {
    const buffer *bytes = &from->input->ahead;
    if (from->row_bytes != 0) {
        const size_t length = (size_t)smaller(bytes->length, from->end - from->input->position);
        return length - length % from->row_bytes;
    }
    const bool holds_cr =
        from->keeps_line_ends && bytes->length > 0 && bytes->bytes[bytes->length - 1] == '\r';
    const size_t whole = hr_whole_lines_length(bytes->bytes, bytes->length - holds_cr);
    return from->input->ended || bytes->length - holds_cr - whole > from->longest_line
               ? bytes->length
               : whole;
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
        return CUT_ENDED;
    }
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
    return !bytes->failed || fail_system(why, "cannot read", ENOMEM) ? CUT_MADE : CUT_FAILED;
}

cut_result cut_chunk(chunker *from, bool may_wait, chunk *next, failure *why) {
    source *input = from->input;
    if (input->position >= from->end) {
        return CUT_ENDED;
    }
    if (input->is_stream) {
        return cut_stream(from, may_wait, next, why);
    }
    const size_t unit = from->row_bytes != 0 ? from->row_bytes : 1;
    const size_t bytes = from->chunk_bytes > unit ? from->chunk_bytes / unit * unit : unit;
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
    enum { LIKELY_LONGEST = 4096 };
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
        const size_t start = hr_next_line_start(which->text, range_end, before);
        const size_t end =
            start < range_end ? hr_next_line_start(which->text, which->length, range_end) : start;
        if (end < range_end + reach || reach > from->longest_line) {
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
    /* Steps overlap by a byte, so that each sees what follows its last CR. */
    char text[64 * 1024];
    for (uint64_t at = from->first_line; at < offset; at += sizeof text - 1) {
        const size_t length = (size_t)smaller(sizeof text, offset - at);
        if (!source_copy(from->input, at, length, text, why)) {
            return false;
        }
        *count += hr_count_line_ends(text, length) - hr_count_line_ends(text + length - 1, 1);
    }
    return true;
}
