#include "rows/source/cutter.h"

#include "rows/source/lines.h"

#include <errno.h>

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* Drops what belongs to the piece before: the rest of its long line, or the LF of its CRLF. */
static void drop_leftovers(cutter *from, buffer *bytes) {
    size_t dropped = 0;
    if (from->inside_long_line && bytes->length > 0) {
        const line rest = first_line_of(bytes->bytes, bytes->length);
        dropped = rest.whole;
        from->inside_long_line = rest.length == rest.whole;
        from->after_cr = bytes->bytes[dropped - 1] == '\r';
    }
    if (from->after_cr && dropped < bytes->length) {
        dropped += bytes->bytes[dropped] == '\n';
        from->after_cr = false;
    }
    buffer_drop_front(bytes, dropped);
    from->position += dropped;
}

/* How much of the bytes read so far can make a piece. */
static size_t usable_length(const cutter *from, const buffer *bytes) {
    if (from->input->ended) {
        return bytes->length;
    }
    if (from->record_bytes != 0) {
        return bytes->length - bytes->length % from->record_bytes;
    }
    const size_t whole = whole_lines_length(bytes->bytes, bytes->length);
    return bytes->length - whole > MAX_LINE_BYTES ? bytes->length : whole;
}

static void swap_buffers(buffer *a, buffer *b) {
    const buffer first = *a;
    *a = *b;
    *b = first;
}

static cut_result cut_stream(cutter *from, bool may_wait, piece *next, failure *why) {
    source *input = from->input;
    buffer *bytes = &input->ahead;
    size_t usable = 0;
    for (;;) {
        drop_leftovers(from, bytes);
        usable = usable_length(from, bytes);
        const bool ready = source_is_ready(input);
        if (input->ended || (usable > 0 && (!ready || bytes->length >= from->piece_bytes))) {
            break;
        }
        if (!ready && !may_wait) {
            return CUT_WOULD_WAIT;
        }
        const size_t room = bytes->length < from->piece_bytes ? from->piece_bytes - bytes->length
                                                              : from->piece_bytes;
        if (!source_read(input, room, bytes, why)) {
            return CUT_FAILED;
        }
    }
    if (usable == 0) {
        return CUT_ENDED;
    }
    swap_buffers(bytes, &next->storage);
    bytes->length = 0;
    buffer_add_bytes(bytes, next->storage.bytes + usable, next->storage.length - usable);
    if (bytes->failed) {
        fail_system(why, "cannot read", ENOMEM);
        return CUT_FAILED;
    }
    *next = (piece){from->position, from->position + usable, true,         next->storage.bytes,
                    usable,         from->position,          next->storage};
    from->position += usable;
    if (from->record_bytes == 0) {
        from->after_cr = next->text[usable - 1] == '\r';
        from->inside_long_line = !from->after_cr && next->text[usable - 1] != '\n';
    }
    return CUT_MADE;
}

cut_result cut_piece(cutter *from, bool may_wait, piece *next, failure *why) {
    if (from->position >= from->end) {
        return CUT_ENDED;
    }
    if (from->input->is_stream) {
        return cut_stream(from, may_wait, next, why);
    }
    const size_t unit = from->record_bytes != 0 ? from->record_bytes : 1;
    const size_t bytes = from->piece_bytes > unit ? from->piece_bytes / unit * unit : unit;
    next->loaded = false;
    next->from = from->position;
    next->to = from->position = smaller(from->position + bytes, from->end);
    return CUT_MADE;
}

bool load_piece(const cutter *from, piece *which, failure *why) {
    if (which->loaded) {
        return true;
    }
    /* Lines need the byte before the range, and enough after it to finish the last or refuse it. */
    const source *input = from->input;
    const bool in_lines = from->record_bytes == 0;
    const size_t before = in_lines && which->from > input->start;
    const uint64_t end =
        in_lines ? smaller(which->to + MAX_LINE_BYTES + 2, input->size) : which->to;
    which->offset = which->from - before;
    which->length = (size_t)(end - which->offset);
    which->text = source_view(input, which->offset, which->length, &which->storage, why);
    which->loaded = which->text != NULL;
    if (which->loaded && in_lines) {
        const size_t range_end = (size_t)(which->to - which->offset);
        const size_t start = next_line_start(which->text, range_end, before);
        which->length =
            start < range_end ? next_line_start(which->text, which->length, range_end) : start;
        advance_piece(which, start);
    }
    return which->loaded;
}

bool count_lines_before(const source *input, uint64_t offset, uint64_t *count, failure *why) {
    enum { STEP = 256 * 1024 };
    buffer spare = {0};
    const char *text = "";
    *count = 0;
    for (uint64_t at = input->start; text != NULL && at < offset; at += STEP) {
        /* Steps overlap by a byte, so that each sees what follows its last CR. */
        const size_t length = (size_t)smaller(STEP + 1, offset - at);
        text = source_copy(input, at, length, &spare, why);
        if (text != NULL) {
            *count += count_line_ends(text, length) -
                      (length > STEP ? count_line_ends(text + STEP, 1) : 0);
        }
    }
    buffer_free(&spare);
    return text != NULL;
}
