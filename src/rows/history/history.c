/* Drives the pipeline: pieces are cut in order, worked on in parallel, and committed in order. */
#include "rows/history/history.h"

#include "rows/history/hand_rows.h"
#include "rows/history/picture.h"
#include "rows/history/piece_work.h"
#include "rows/run/pipeline.h"

#include <stdlib.h>

enum {
    USUAL_CHUNK = 128 * 1024,     /* with its output, it stays in the second-level cache */
    LARGE_CHUNK = 4 * 1024 * 1024 /* a larger log is processed alone, to limit memory */
};

/* Taking and committing can run at the same time, so each has its own fields. */
struct history_run {
    history_options options;
    history_listener listener;
    const history_inputs *inputs;
    uint64_t total_bytes;
    hr_payout_cache *cache;

    /* The taking side. */
    piece_cutter cutter;
    uint64_t bytes_to_take;
    bool took_large_chunk, has_taken_all;
    failure take_failure;

    /* The committing side. */
    size_t input;
    uint64_t lines_done, faults_told; /* of that input */
    bool has_header, has_history;
    ledger book;
    history_status status;
};

history_columns columns_of_product(history_product product) {
    return product == HISTORY_SUMMARY ? summary_columns : hand_columns;
}

/* Small files share a chunk. */
static take_result take_chunk(void *context, void *slot, bool may_wait) {
    history_run *run = context;
    piece_work *work = slot;
    if (run->bytes_to_take == 0 || run->has_taken_all) {
        return TAKE_ENDED;
    }
    if (run->took_large_chunk && !may_wait) {
        return TAKE_WOULD_WAIT;
    }
    work->options = &run->options;
    work->inputs = run->inputs;
    work->cache = run->cache;
    work->text.length = work->pieces.length = 0;
    cut_result cut = CUT_MADE;
    while (cut == CUT_MADE &&
           2 * (work->text.length + work->pieces.length) < run->cutter.piece_bytes) {
        worked_piece next = {.lines = 0};
        cut = cut_piece(&run->cutter, may_wait && work->pieces.length == 0, &work->text,
                        &next.piece, &run->take_failure);
        buffer_add_bytes(&work->pieces, &next, cut == CUT_MADE ? sizeof next : 0);
        if (work->pieces.failed) {
            fail_no_memory(&run->take_failure);
            cut = CUT_FAILED;
        }
    }
    run->has_taken_all = cut == CUT_ENDED || cut == CUT_FAILED;
    run->took_large_chunk = work->text.length > LARGE_CHUNK;
    run->bytes_to_take -=
        work->text.length < run->bytes_to_take ? work->text.length : run->bytes_to_take;
    return work->pieces.length > 0 ? TAKE_DONE : run->has_taken_all ? TAKE_ENDED : TAKE_WOULD_WAIT;
}

static void work_on_chunk(void *context, void *slot) {
    (void)context;
    work_on_pieces(slot);
}

static bool write_bytes(history_run *run, const buffer *bytes) {
    const history_listener *listener = &run->listener;
    if (bytes->failed) {
        return fail_no_memory(&run->status.why);
    }
    return bytes->length == 0 || listener->write == NULL ||
           listener->write(listener->context, bytes->bytes, bytes->length) ||
           fail_cancelled(&run->status.why);
}

/* The header waits for the first rows, so that a file that is refused gives no output. */
static bool write_rows(history_run *run, const buffer *rows) {
    buffer header = {0};
    if (!run->has_header) {
        add_table_header(columns_of_product(run->options.product), run->options.style, &header);
    }
    run->has_header = true;
    const bool is_written = write_bytes(run, &header) && write_bytes(run, rows);
    buffer_free(&header);
    return is_written;
}

/* False at the notice that stops the run. */
static bool tell_notices(history_run *run, piece_work *work) {
    const worked_piece *pieces = (const worked_piece *)work->pieces.bytes;
    history_notice *notices = (history_notice *)work->notices.bytes;
    size_t told = 0;
    for (size_t i = 0; i < work->pieces.length / sizeof *pieces; i++) {
        if (pieces[i].piece.input != run->input) {
            run->input = pieces[i].piece.input;
            run->lines_done = run->faults_told = 0;
        }
        for (size_t left = pieces[i].notices; left > 0; left--) {
            history_notice *notice = &notices[told++];
            notice->what.line += notice->what.line != 0 ? run->lines_done : 0;
            if (work->has_stopped && told * sizeof *notice == work->notices.length) {
                run->status.why = (failure){.kind = FAILURE_DATA, .what = notice->what};
                run->status.failed_input = notice->input;
                return false;
            }
            if ((notice->kind != NOTICE_BAD || run->faults_told++ < MAX_FAULTS_TOLD) &&
                run->listener.notice != NULL) {
                run->listener.notice(run->listener.context, notice);
            }
        }
        run->lines_done += pieces[i].lines;
        run->has_history |=
            pieces[i].piece.format != NULL || !input_at(run->inputs, run->input)->is_from_folder;
    }
    return true;
}

static void add_totals(history_totals *all, const history_totals *part) {
    for (size_t i = 0; i < AUDIT_KINDS; i++) {
        all->audits[i] += part->audits[i];
    }
    all->filtered += part->filtered;
    all->bad_hands += part->bad_hands;
    all->bad_files += part->bad_files;
    all->cancelled += part->cancelled;
    all->paid_by_rules += part->paid_by_rules;
    all->without_result += part->without_result;
}

static bool commit_chunk(void *context, void *slot) {
    history_run *run = context;
    piece_work *work = slot;
    const history_listener *listener = &run->listener;
    if (work->lacks_memory) {
        return fail_no_memory(&run->status.why);
    }
    add_totals(&run->status.totals, &work->totals);
    const bool is_taken = run->options.product == HISTORY_ROWS
                              ? work->output.length == 0 || write_rows(run, &work->output)
                              : enter_results(&run->book, &work->output, &run->status.why);
    if (!is_taken || !tell_notices(run, work)) {
        return false;
    }
    const uint64_t done =
        ((const worked_piece *)(work->pieces.bytes + work->pieces.length))[-1].piece.bytes_done;
    if (work->text.length > LARGE_CHUNK) {
        free_piece_work(work);
    }
    return listener->progress == NULL ||
           listener->progress(listener->context, done,
                              done <= run->total_bytes ? run->total_bytes : 0) ||
           fail_cancelled(&run->status.why);
}

static void write_ending(history_run *run) {
    const history_options *options = &run->options;
    const size_t results = run->book.results.length / sizeof(hand_result);
    buffer out = {0};
    run->status.totals.repeats = run->book.repeats;
    if (!run->has_history && run->status.totals.bad_files == 0) {
        fail_input(&run->status.why, FAILURE_DATA, HR_HINT_NONE,
                   "found no hand history; handrank reads " HISTORY_FORMATS);
    } else if (options->product == HISTORY_PICTURE && results == 0) {
        fail_input(&run->status.why, FAILURE_DATA, HR_HINT_NONE,
                   "found no hands for the player '%s'",
                   hr_quote(options->player, strlen(options->player)).text);
    } else if (options->product == HISTORY_PICTURE) {
        draw_luck(options->player, (hand_result *)run->book.results.bytes, results, &out);
        write_bytes(run, &out);
    } else if (options->product != HISTORY_AUDIT) {
        add_summary_rows(&run->book, options->style, &out); /* none in a table of hands */
        write_rows(run, &out);
    }
    buffer_free(&out);
}

history_run *open_history(const history_inputs *inputs, const history_options *options,
                          const history_listener *listener) {
    history_run *run = calloc(1, sizeof *run);
    if (run == NULL || hr_payout_cache_create(&run->cache, NULL) != HR_OK) {
        free(run);
        return NULL;
    }
    run->options = *options;
    run->listener = *listener;
    run->inputs = run->cutter.inputs = inputs;
    run->cutter.piece_bytes = options->chunk_bytes != 0 ? options->chunk_bytes : USUAL_CHUNK;
    run->book.keeps_results = options->product == HISTORY_PICTURE;
    for (size_t i = 0; i < count_inputs(inputs); i++) {
        run->total_bytes += input_at(inputs, i)->size;
    }
    return run;
}

const history_status *read_history(history_run *run, uint64_t bytes) {
    history_status *status = &run->status;
    if (status->is_done) {
        return status;
    }
    const pipeline_steps steps = {run,           sizeof(piece_work), take_chunk,
                                  work_on_chunk, commit_chunk,       free_piece_work};
    run->bytes_to_take = bytes;
    const int cause = run_pipeline(&steps, run->options.threads);
    piece_cutter *cutter = &run->cutter;
    if (cause != 0) {
        fail_system(&status->why, "cannot start the threads", cause);
    } else if (status->why.kind != FAILURE_NONE) {
        if (cutter->is_open && cutter->input == run->input) {
            source_blame_damage(&cutter->source, &status->why);
        }
    } else if (run->take_failure.kind != FAILURE_NONE) {
        status->why = run->take_failure;
        status->failed_input = cutter->is_open ? input_at(run->inputs, cutter->input)->name : NULL;
    } else if (run->has_taken_all) {
        write_ending(run);
    }
    status->is_done = run->has_taken_all || status->why.kind != FAILURE_NONE;
    return status;
}

void close_history(history_run *run) {
    if (run != NULL) {
        close_cutter(&run->cutter);
        close_ledger(&run->book);
        hr_payout_cache_free(run->cache);
        free(run);
    }
}

static void add_count(buffer *notes, const char *words, uint64_t count) {
    if (count > 0) {
        buffer_format(notes, "%s: ", words);
        buffer_add_number(notes, count);
        buffer_add(notes, "\n");
    }
}

void add_history_notes(const history_options *options, const history_totals *totals,
                       buffer *notes) {
    const uint64_t *audits = totals->audits;
    if (totals->filtered > 0 &&
        audits[AUDIT_OK] + audits[AUDIT_WRONG] + audits[AUDIT_UNKNOWN] == 0) {
        buffer_format(notes, "no hand matches the given %s\n",
                      options->player == NULL ? "game"
                      : options->game == NULL ? "player"
                                              : "game and player");
    }
    add_count(notes, "cancelled hands that were left out", totals->cancelled);
    add_count(notes, "repeated hands that were counted only once", totals->repeats);
    add_count(notes, "hands with no recorded winnings, counted as the rules would pay them",
              totals->paid_by_rules);
    add_count(notes, "hands that were left out because their winnings are unknown",
              totals->without_result);
}
