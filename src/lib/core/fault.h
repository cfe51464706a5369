/* An error in cards or their text, as data. The C API, the program and Python each turn it into
 * their own final message. */
#pragma once

#include "lib/core/text.h"

#include <handrank/base.h>

/* A suggested fix, which each front end words with its own flags or keywords. */
typedef enum {
    HR_HINT_NONE,
    HR_HINT_EXTRA_COLUMN,
    HR_HINT_EMPTY_COLUMN,
    HR_HINT_CHOOSE_COLUMNS,
    HR_HINT_CHOOSE_HANDS,
    HR_HINT_NAME_HAND,
    HR_HINT_DELIMITER,
    HR_HINT_SKIP_HEADER, /* up to the fault's line */
    HR_HINT_SKIP_TITLES,
    HR_HINT_HEADER_OR_HAND,
    HR_HINT_INPUT_NUMBERS,
    HR_HINT_INPUT_TEXT,
    HR_HINT_CHECK_SIZES,
    HR_HINT_SHORT_BOARD,
    HR_HINT_MIXED,
    HR_HINT_ONE_DECK,
    HR_HINT_RANK,
    HR_HINT_COMPARE,
    HR_HINT_BOARD_GAME,
    HR_HINT_OMAHA,
    HR_HINT_ADD_BOARD,
    HR_HINT_END_WITH_BOARD,
    HR_HINT_TEXT_ONLY,
    HR_HINT_WHOLE_INPUT,
    HR_HINT_UNDIVIDED,
    HR_HINT_MISSING_STREET,
    HR_HINT_BACKSLASH_QUOTES,
    HR_HINT_OBJECTS,
    HR_HINT_STARTING_HAND,
    HR_HINT_PLACEHOLDER,
    HR_HINT_COUNT
} hr_hint;

#define HR_THE_BOARD SIZE_MAX

typedef struct {
    hr_status status;
    size_t offset; /* in bytes of the text that was read */
    size_t seat;   /* from 1; 0 for nobody, or HR_THE_BOARD */
    hr_hint hint;
    char message[sizeof((hr_error *)0)->message];
} hr_fault;

/* Fills in a fault with no seat and no hint. This and the next two return its status. */
hr_status hr_refuse(hr_fault *fault, hr_status status, size_t offset, const char *format, ...)
    HR_PRINTF(4);

static inline hr_status hr_advise(hr_fault *fault, hr_hint hint) {
    fault->hint = hint;
    return fault->status;
}

/* Hands the fault to a caller of the library. `error` may be NULL; so may `text`, for no column. */
hr_status hr_report_fault(const hr_fault *fault, const char *text, hr_error *error);

/* An error of a public call on this text, with its player as the seat. */
hr_fault hr_fault_of_error(const hr_error *error, const char *text, size_t length);

/* The seat, if there is one, and the message. */
void hr_text_add_fault(hr_text *text, const hr_fault *fault);
