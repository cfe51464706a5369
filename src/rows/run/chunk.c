#include "rows/run/chunk.h"

#include "lib/core/error.h"

bool reject_line(const scan_job *job, on_error policy, chunk *work, const fault *what) {
    if (work->invalid++ < MAX_FAULTS_TOLD) {
        fault placed = *what;
        placed.line = work->lines; /* within the chunk; its commit adds the lines before */
        buffer_add_bytes(&work->faults, &placed, sizeof placed);
    }
    if (policy == ON_ERROR_MARK && job->mark != NULL) {
        job->mark(job->context, work, work->first_line + work->lines);
    }
    work->lines++;
    return policy != ON_ERROR_STOP;
}

static bool answer_line(const scan_job *job, const scan_options *options, chunk *work) {
    line text = first_line_of(work->rest.text, work->rest.length);
    text.number = work->first_line + work->lines;
    advance_piece(&work->rest, text.whole);

    hr_error error;
    line_outcome outcome = LINE_BAD;
    if (text.length > MAX_LINE_BYTES) {
        hr_fail(&error, HR_ERROR_SYNTAX, "the line is longer than 64 KiB");
    } else {
        outcome = job->answer(job->context, work, &text, &error);
    }
    if (outcome == LINE_BLANK && options->every_line) {
        hr_fail(&error, HR_ERROR_COUNT, "no cards on this line");
        outcome = LINE_BAD;
    }
    if (outcome != LINE_BAD) {
        work->lines++;
        return true;
    }
    const fault what = fault_in_line(text.text, text.length, &error);
    return reject_line(job, options->on_error, work, &what);
}

void answer_chunk(const scan_job *job, const scan_options *options, chunk *work) {
    do {
        if (job->answer_many != NULL) {
            job->answer_many(job->context, work);
        }
    } while (job->record_bytes == 0 && work->rest.length > 0 && work->why.kind == FAILURE_NONE &&
             answer_line(job, options, work));
}
