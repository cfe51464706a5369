/* Takes a scan's next chunk: past the top of the input, and within the shard. */
#include "rows/run/scan_state.h"

/* Releasing pages interrupts every thread, so it is not done often. */
enum { RELEASE_BYTES = 4 * 1024 * 1024 };

static uint64_t units_in(const scan *s, const char *text, size_t length) {
    if (s->job->record_bytes != 0) {
        return length / s->job->record_bytes;
    }
    const bool unfinished = length > 0 && whole_lines_length(text + length - 1, 1) == 0;
    return count_line_ends(text, length) + unfinished;
}

bool count_units_before(const scan *s, uint64_t offset, uint64_t *count, failure *why) {
    if (s->job->record_bytes != 0) {
        *count = (offset - s->job->records_start) / s->job->record_bytes;
        return true;
    }
    return count_lines_before(s->input, offset, count, why);
}

static void trim_to_shard(scan *s, piece *text) {
    if (s->shard_to < text->offset + text->length) {
        const uint64_t kept = s->shard_to > text->offset ? s->shard_to - text->offset : 0;
        text->length = next_line_start(text->text, text->length, (size_t)kept);
    }
    if (s->shard_from > text->offset) {
        const uint64_t before = s->shard_from - text->offset;
        const size_t start = next_line_start(text->text, text->length,
                                             before < text->length ? (size_t)before : text->length);
        s->lines_cut += units_in(s, text->text, start);
        advance_piece(text, start);
    }
}

/* Looks at the piece's text where the taking side has to: at the top, and to count or trim it. */
static bool prepare(scan *s, chunk *work) {
    piece *text = &work->rest;
    const bool at_top = !s->top.settled;
    if (!at_top && !s->job->numbered && !s->input->is_stream) {
        return true;
    }
    const uint64_t skipped = s->top.lines_skipped;
    if (!load_piece(&s->cutter, text, &s->take_failure) ||
        (at_top && !read_top(&s->top, text, &s->take_failure))) {
        return false;
    }
    s->lines_cut += s->top.lines_skipped - skipped;
    trim_to_shard(s, text);
    if (s->job->numbered && !s->lines_are_cut && text->length > 0) {
        s->lines_are_cut = true;
        if (!count_units_before(s, text->offset, &s->lines_cut, &s->take_failure)) {
            return false;
        }
    }
    work->first_line = s->lines_are_cut ? s->lines_cut + 1 : 0;
    if (s->job->numbered) {
        s->lines_cut += units_in(s, text->text, text->length);
    }
    return true;
}

/* Once the top is read, only the shard's own range is left to cut. */
static void narrow_to_shard(scan *s) {
    cutter *from = &s->cutter;
    from->end = s->shard_to < from->end ? s->shard_to : from->end;
    if (!s->input->is_stream && from->position < s->shard_from) {
        from->position = s->shard_from;
        s->lines_are_cut = false;
    }
}

static void assign_release(scan *s, chunk *work) {
    /* The chunk that follows a committed one looks one byte back. */
    const uint64_t done = s->committed_offset;
    work->release_from = s->released;
    work->release_to = s->released = done > 0 ? (done - 1) / RELEASE_BYTES * RELEASE_BYTES : 0;
}

take_result take_chunk(void *context, void *slot, bool may_wait) {
    scan *s = context;
    chunk *work = slot;
    if (s->top.settled) {
        narrow_to_shard(s);
    }
    const cut_result cut = cut_piece(&s->cutter, may_wait, &work->rest, &s->take_failure);
    if (cut == CUT_WOULD_WAIT) {
        return TAKE_WOULD_WAIT;
    }
    if (cut == CUT_ENDED) {
        finish_top(&s->top, &s->take_failure);
    }
    work->first_line = 0;
    if (cut != CUT_MADE || !prepare(s, work)) {
        return TAKE_ENDED;
    }
    work->end = work->rest.to;
    assign_release(s, work);
    return TAKE_DONE;
}
