/* The formats of hand history. Each is a file that fills played_hand. */
#pragma once

#include "rows/history/hand.h"
#include "rows/source/source.h"

#define HISTORY_FORMATS "PokerStars and GGPoker text, PokerNow logs and PHH"

enum { RECOGNITION_BYTES = 64 * 1024 }; /* a format shows within so many bytes */

/* Where a reader puts its hands. */
typedef struct hand_receiver {
    played_hand hand;
    buffer scratch; /* the reader's own */
    /* Takes `hand`, whatever its state. False stops the reader. */
    bool (*receive)(struct hand_receiver *self);
} hand_receiver;

/* A format has either the middle two functions, or the last. */
typedef struct {
    bool (*recognises)(span start_of_file);

    /* Where the first hand starts, looking at the text from `from` on, or the text's end. */
    const char *(*find_hand)(span text, const char *from);
    /* Reads from one such place to the next, or the text above the first. False to stop. */
    bool (*read_hand)(span text, hand_receiver *to);

    void (*read_file)(span text, hand_receiver *to);
} history_format;

extern const history_format stars_format; /* PokerStars, and GGPoker, which follows it closely */
extern const history_format pokernow_format;
extern const history_format phh_format;

/* NULL if it is none of them. */
const history_format *recognise_history(span start_of_file);

/* The same for a source that was just opened. It takes nothing, and waits for nothing. */
bool starts_as_history(source *input);

/* For a file that is not recognised. */
typedef enum { FILE_OF_OTHER_SITE, FILE_OF_TOURNAMENT_RESULTS, FILE_UNRELATED } unread_file;
unread_file classify_unread_file(span start_of_file);
