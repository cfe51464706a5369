/* The parts of the verify command. Each call that returns an int gives the exit status. */
#pragma once

#include "check/against/report.h"
#include "check/self/self_check.h"
#include "cli/support/output.h"

typedef struct {
    check_options options;
    bool games[HR_GAME_COUNT];
    bool exhaustive;
    uint64_t deals; /* for each size of hand */
} self_check_plan;

int verify_self(const self_check_plan *plan, bool as_json);
int verify_self_as_junit(const self_check_plan *plan);

typedef enum { REPORT_TEXT, REPORT_JSONL, REPORT_JUNIT } report_format;

/* `save_path` may be NULL. */
int verify_against(const against_plan *plan, const char *save_path, report_format format);

/* The questions in a file that --save wrote, as the plan's `replay` takes them. Exits on a fault.
 */
buffer read_saved(const against_plan *plan, const char *path);

void add_json_report(buffer *out, const against_report *of);
/* `trouble` is empty if there was none. */
void add_junit_report(buffer *out, const against_report *of, const char *trouble);

static inline const char *side_name(hr_side side) {
    return side == HR_SIDE_LOW ? "low" : "high";
}

static inline record start_json(buffer *out, const char *type) {
    record to = start_record(out, FORMAT_JSONL);
    put_text(&to, "type", type);
    return to;
}

static inline void put_sizes(record *to, const hr_scoring *scoring) {
    put_number(to, "hand_size", scoring->hand);
    put_number(to, "board_size", scoring->board);
}

/* Ends a piece of text with a NUL. If it ran out of memory, so has the output that it is for. */
static inline const char *string_in(buffer *piece, buffer *out) {
    buffer_add_bytes(piece, "", 1);
    out->failed |= piece->failed;
    return piece->failed ? "" : piece->bytes;
}
