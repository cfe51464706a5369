#include "rows/history/pieces.h"

enum {
    LIKELY_HAND_BYTES = 8 * 1024,
    LOOK_AHEAD = 512 /* enough to tell whether a hand starts at a place */
};

static bool open_next(piece_cutter *from, failure *why) {
    const history_input *input = input_at(from->inputs, from->input);
    from->is_open = true;
    from->is_in_long_hand = false;
    from->format = NULL;
    if (input->bytes != NULL) {
        from->source = source_of_memory(input->bytes, (size_t)input->size);
        return true;
    }
    return source_open(&from->source, input->name, SOURCE_READ, why);
}

static void close_input(piece_cutter *from) {
    source_close(&from->source);
    from->bytes_of_closed += input_at(from->inputs, from->input++)->size;
    from->is_open = false;
}

static bool has_ended(const source *input) {
    return input->is_stream ? input->ended && input->ahead.length == 0
                            : input->position == input->size;
}

static bool copy_from_file(source *input, size_t most, buffer *text, failure *why) {
    const uint64_t left = input->size - input->position;
    const size_t length = left < most ? (size_t)left : most;
    char *end = buffer_reserve(text, length);
    if (end == NULL) {
        return fail_no_memory(why);
    }
    text->length += length;
    source_skip(input, length);
    return source_copy(input, input->position - length, length, end, why);
}

static bool copy_from_stream(source *input, size_t most, buffer *text, failure *why) {
    if (input->ahead.length == 0 && !source_read(input, most, why)) {
        return false;
    }
    buffer_add_bytes(text, input->ahead.bytes, input->ahead.length);
    source_skip(input, input->ahead.length);
    return !text->failed || fail_no_memory(why);
}

/* Reads until the buffer has that length, or the input ends. */
static cut_result fill(source *input, bool may_wait, size_t length, buffer *text, failure *why) {
    while (text->length < length && !has_ended(input)) {
        if (input->is_stream && input->ahead.length == 0 && !may_wait && !source_is_ready(input)) {
            return CUT_WOULD_WAIT;
        }
        if (!(input->is_stream ? copy_from_stream : copy_from_file)(input, length - text->length,
                                                                    text, why)) {
            return CUT_FAILED;
        }
    }
    return CUT_MADE;
}

/* Where to end a piece of this text, or NULL if more must be read first. */
static const char *find_cut(piece_cutter *from, span text, bool is_all) {
    if (from->format == NULL || from->format->find_hand == NULL) {
        const bool is_enough = from->format == NULL || span_length(text) > MAX_LOG_BYTES;
        return is_all || is_enough ? text.end : NULL;
    }
    if (span_length(text) <= from->piece_bytes + (is_all ? 0 : LOOK_AHEAD)) {
        return is_all ? text.end : NULL;
    }
    const char *next = from->format->find_hand(text, text.at + from->piece_bytes);
    if (is_all || next <= text.end - LOOK_AHEAD) {
        return next;
    }
    from->is_in_long_hand = span_length(text) > from->piece_bytes + MAX_HAND_BYTES + LOOK_AHEAD;
    return from->is_in_long_hand ? text.end - LOOK_AHEAD : NULL;
}

static cut_result read_to_cut(piece_cutter *from, bool may_wait, buffer *text, history_piece *piece,
                              failure *why) {
    size_t wanted = from->piece_bytes + LIKELY_HAND_BYTES;
    wanted = from->format == NULL && wanted < RECOGNITION_BYTES ? RECOGNITION_BYTES : wanted;
    for (;; wanted += wanted / 2) {
        const cut_result filled = fill(&from->source, may_wait, piece->from + wanted, text, why);
        if (filled != CUT_MADE) {
            return filled;
        }
        const span read = {text->bytes + piece->from, text->bytes + text->length};
        from->format = from->format != NULL ? from->format : recognise_history(read);
        from->is_in_long_hand = false;
        const char *cut = find_cut(from, read, has_ended(&from->source));
        if (cut != NULL) {
            piece->to = (size_t)(cut - text->bytes);
            return CUT_MADE;
        }
        from->is_in_long_hand = piece->starts_in_long_hand;
    }
}

/* A zip file, say, is one bad file among the others, and need not end the run. */
static cut_result cut_refusal(piece_cutter *from, buffer *text, history_piece *piece,
                              failure *why) {
    *piece = (history_piece){.input = from->input, .from = text->length, .is_refusal = true};
    buffer_add_bytes(text, why->what.fault.message, strlen(why->what.fault.message) + 1);
    why->kind = FAILURE_NONE;
    close_input(from);
    piece->to = text->length;
    piece->bytes_done = from->bytes_of_closed;
    return !text->failed || fail_no_memory(why) ? CUT_MADE : CUT_FAILED;
}

cut_result cut_piece(piece_cutter *from, bool may_wait, buffer *text, history_piece *piece,
                     failure *why) {
    if (from->input == count_inputs(from->inputs)) {
        return CUT_ENDED;
    }
    /* Opening standard input or a pipe reads from it. */
    if (!from->is_open && !may_wait && input_at(from->inputs, from->input)->size == 0) {
        return CUT_WOULD_WAIT;
    }
    if (!from->is_open && !open_next(from, why)) {
        return why->kind == FAILURE_DATA ? cut_refusal(from, text, piece, why) : CUT_FAILED;
    }
    *piece = (history_piece){.input = from->input,
                             .from = text->length,
                             .to = text->length,
                             .starts_in_long_hand = from->is_in_long_hand};
    buffer_add_bytes(text, from->unused.bytes, from->unused.length);
    const cut_result cut =
        text->failed ? CUT_FAILED : read_to_cut(from, may_wait, text, piece, why);
    from->unused.length = 0;
    if (!text->failed) {
        buffer_add_bytes(&from->unused, text->bytes + piece->to, text->length - piece->to);
    }
    if (text->failed || from->unused.failed) {
        fail_no_memory(why);
        return CUT_FAILED;
    }
    text->length = piece->to;
    piece->format = from->format;
    const bool is_whole_file = from->format == NULL || from->format->find_hand == NULL;
    const bool is_sized = !from->source.is_stream || input_at(from->inputs, from->input)->size == 0;
    piece->bytes_done = from->bytes_of_closed + (is_sized ? from->source.position : 0);
    if (cut == CUT_MADE &&
        (is_whole_file || (has_ended(&from->source) && from->unused.length == 0))) {
        close_input(from);
    }
    return cut;
}

void close_cutter(piece_cutter *cutter) {
    if (cutter->is_open) {
        close_input(cutter);
    }
    buffer_free(&cutter->unused);
}
