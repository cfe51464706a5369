#include "rows/run/chunk_work.h"

#include "lib/os/memory.h"
#include "rows/source/quotes.h"

#include <stdlib.h>

static bool reject_line(chunk_work *work, const line *text, located_fault *bad) {
    const scan_job *job = work->job;
    if (work->totals.invalid++ < MAX_FAULTS_TOLD) {
        if (bad->column == 0) {
            locate_fault(bad, text->text, text->length, 0);
        }
        bad->line += work->lines; /* within the chunk; its commit adds the lines before */
        buffer_add_bytes(&work->faults, bad, sizeof *bad);
    }
    if (work->on_error == ON_ERROR_MARK && job->mark != NULL) {
        job->mark(job->context, work, text, &bad->fault);
    }
    return work->on_error != ON_ERROR_STOP;
}

static line_outcome answer_line(const scan_job *job, chunk_work *work, const line *text,
                                located_fault *bad) {
    if (text->length > longest_line_of(job)) {
        refuse_long_line(is_table(job), &bad->fault);
        if (job->copies_lines) {
            fail_in_text(&work->why, &bad->fault, text->text, text->length, work->lines);
        }
        return LINE_BAD;
    }
    const line_outcome outcome = job->answer(job->context, work, text, bad);
    if (outcome == LINE_BLANK && job->plan != NULL && job->plan->format.every_line) {
        hr_refuse(&bad->fault, HR_ERROR_COUNT, 0, "no cards on this line");
        return LINE_BAD;
    }
    return outcome;
}

bool answer_next_line(chunk_work *work) {
    const scan_job *job = work->job;
    chunk *rest = &work->rest;
    size_t open_quote = NOWHERE;
    line text = job->row_bytes != 0
                    ? (line){.text = rest->text, .length = job->row_bytes, .whole = job->row_bytes}
                    : first_table_line(rest->text, rest->length, delimiter_of(job), &open_quote);
    if (open_quote != NOWHERE) {
        work->ends_in_quotes = text.length <= MAX_TABLE_LINE_BYTES;
        return !work->ends_in_quotes && fail_open_quote(&work->why, &text, open_quote, work->lines);
    }
    text.number = work->first_line + work->lines;
    text.offset = rest->offset;
    advance_chunk(rest, text.whole);

    located_fault bad;
    bad.column = 0;
    const bool goes_on = answer_line(job, work, &text, &bad) != LINE_BAD ||
                         (work->why.kind == FAILURE_NONE && reject_line(work, &text, &bad));
    const bool spans_lines =
        delimiter_of(job) != 0 && hr_first_line_of(text.text, text.whole).whole < text.whole;
    work->lines += spans_lines ? count_lines(text.text, text.whole) : 1;
    return goes_on;
}

void answer_chunk(const scan_job *job, on_error policy, chunk_work *work) {
    work->job = job;
    work->on_error = policy;
    work->is_answered = true;
    work->ends_in_quotes = false;
    work->why.kind = FAILURE_NONE;
    work->lines = work->output.length = work->faults.length = work->ignored.length = 0;
    work->totals = (row_totals){0};
    work->rest = work->whole;
    if (work->state == NULL) {
        work->state = hr_aligned_alloc(STATE_ALIGNMENT,
                                       (job->state_size / STATE_ALIGNMENT + 1) * STATE_ALIGNMENT);
        work->state = work->state != NULL ? memset(work->state, 0, job->zeroed_size) : NULL;
    }
    while (work->state != NULL && work->rest.length > 0 &&
           (job->answer_some != NULL ? job->answer_some(job->context, work)
                                     : answer_next_line(work))) {
    }
    if (work->state == NULL || work->output.failed || work->faults.failed || work->ignored.failed) {
        fail_no_memory(&work->why);
    }
}

void free_chunk_work(void *slot) {
    chunk_work *work = slot;
    buffer_free(&work->whole.storage);
    buffer_free(&work->output);
    buffer_free(&work->faults);
    buffer_free(&work->ignored);
    hr_aligned_free(work->state);
}
