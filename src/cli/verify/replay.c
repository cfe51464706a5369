/* Reading what --save kept. */
#include "cli/support/memory.h"
#include "cli/support/report.h"
#include "cli/verify/verify.h"
#include "lib/text/lines.h"
#include "lib/text/tokenizer.h"
#include "rows/os/files.h"
#include "rows/read/showdown.h"

#include <errno.h>
#include <handrank/cards.h>
#include <stdio.h>

static hr_status refuse_sizes(hr_scoring scoring, hr_fault *fault) {
    return hr_refuse(fault, HR_ERROR_COUNT, 0,
                     "this line does not fit %s with hands of %s; give the --game, --protocol, "
                     "--hand-size and --board-size that the file was saved with",
                     hr_game_name(scoring.game), word_sizes(scoring.hand, scoring.board).text);
}

/* Gives the jokers the numbers that the line's note has, if it has one. */
static hr_status number_jokers(const char *text, size_t length, hr_card *cards, size_t count,
                               hr_fault *fault) {
    const char *note = memchr(text, '#', length);
    const size_t start = note != NULL ? (size_t)(note - text) : length;
    if (length - start < strlen(JOKER_NOTE) ||
        memcmp(text + start, JOKER_NOTE, strlen(JOKER_NOTE)) != 0) {
        return HR_OK;
    }
    hr_scanner scanner = hr_scan(text, length);
    scanner.at = start + strlen(JOKER_NOTE);
    hr_word word;
    bool fits = true;
    for (size_t i = 0; fits && i < count; i++) {
        uint64_t number = cards[i];
        fits = cards[i] < HR_JOKER ||
               (hr_next_word(&scanner, &word) &&
                hr_word_number(text + word.start, word.length, &number) == HR_NUMBER &&
                number >= HR_JOKER && number < HR_LARGEST_DECK);
        cards[i] = (hr_card)number;
    }
    return fits && !hr_next_word(&scanner, &word)
               ? HR_OK
               : hr_refuse(
                     fault, HR_ERROR_SYNTAX, start,
                     "this comment must give a card number, 52 or 53, for each joker on the line");
}

/* A line is two hands, but under scores a hand with a board has a line to itself. */
static hr_status add_hands(buffer *to, const against_plan *plan, const char *text, size_t length,
                           hr_fault *fault) {
    const hr_scoring scoring = plan->scoring;
    const size_t hands = plan->protocol == PROTOCOL_SCORES && scoring.board > 0 ? 1 : 2;
    hr_card cards[HR_MAX_ROW_CARDS];
    size_t count = 0;
    const hr_status status =
        hr_read_cards(scoring.game, text, length, cards, sizeof cards, &count, fault);
    if (status != HR_OK || count == 0) {
        return status;
    }
    if (count != hands * scoring.hand + scoring.board) {
        return refuse_sizes(scoring, fault);
    }
    if (number_jokers(text, length, cards, count, fault) != HR_OK) {
        return fault->status;
    }
    for (size_t seat = 0; seat < hands; seat++) {
        hr_error error;
        if (hr_check_hand(scoring.game, cards + seat * scoring.hand, scoring.hand,
                          cards + hands * scoring.hand, scoring.board, &error) != HR_OK) {
            *fault = hr_fault_of_error(&error, text, length);
            return fault->status;
        }
    }
    buffer_add_bytes(to, cards, count);
    return HR_OK;
}

static hr_status add_showdown(buffer *to, const against_plan *plan, const char *text, size_t length,
                              written_showdown *written, hr_fault *fault) {
    const hr_scoring scoring = plan->scoring;
    const hr_seating *seating = &written->seating;
    const line whole = {.text = text, .length = length, .whole = length};
    const hr_status status =
        read_showdown(&(row_format){.game = scoring.game}, &whole, written, fault);
    if (status != HR_OK) {
        return hr_advise(fault, HR_HINT_NONE); /* its hints name flags that verify lacks */
    }
    if (seating->player_count == 0) {
        return HR_OK;
    }
    if (shape_of_showdown(written).hand != scoring.hand || seating->board_count != scoring.board) {
        return refuse_sizes(scoring, fault);
    }
    if (written->seats_with_chips == 0 || seating->player_count > MOST_PLAYERS ||
        seating->antes != 0 || seating->extra_boards != 0 || seating->rake != 0 ||
        seating->mucked != 0 || written->has_fractions) {
        return hr_refuse(fault, HR_ERROR_COUNT, 0,
                         "to be replayed, a showdown must have whole chips, at most %d seats, one "
                         "board, and no antes, rake or mucked hands",
                         MOST_PLAYERS);
    }
    dealt_showdown saved = {.players = seating->player_count};
    for (size_t i = 0; i < saved.players; i++) {
        const hr_player *player = &seating->players[i];
        saved.seats[i] = (dealt_seat){.chips = written->stakes[i].digits, .folded = player->folded};
        if (!player->folded) {
            memcpy(saved.seats[i].cards, player->cards, scoring.hand);
        }
    }
    if (scoring.board > 0) {
        memcpy(saved.board, seating->board, scoring.board);
    }
    buffer_add_bytes(to, &saved, sizeof saved);
    return HR_OK;
}

/* False at the end of the file. A line that is too long fills `text`. */
static bool read_line(FILE *file, char text[MAX_LINE_BYTES], size_t *length) {
    int byte = 0;
    for (*length = 0; *length < MAX_LINE_BYTES && (byte = getc(file)) != EOF && byte != '\n';) {
        text[(*length)++] = (char)byte;
    }
    return byte != EOF || *length > 0;
}

static noreturn void fail_on_fault(const char *path, const located_fault *what) {
    report_fault(path, what);
    exit(finish_output(STATUS_BAD_DATA));
}

buffer read_saved(const against_plan *plan, const char *path) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : os_open_stream(path, false);
    buffer saved = {0};
    located_fault bad = {0};
    char *text = allocate_or_exit(MAX_LINE_BYTES);
    written_showdown *written = allocate_or_exit(sizeof *written);
    size_t length = 0;
    for (uint64_t number = 1; file != NULL && read_line(file, text, &length); number++) {
        const hr_status status = length == MAX_LINE_BYTES ? hr_refuse(&bad.fault, HR_ERROR_SYNTAX,
                                                                      0, "the line is too long")
                                 : plan->protocol == PROTOCOL_SHOWDOWN
                                     ? add_showdown(&saved, plan, text, length, written, &bad.fault)
                                     : add_hands(&saved, plan, text, length, &bad.fault);
        if (status != HR_OK) {
            locate_fault(&bad, text, length, number);
            fail_on_fault(path, &bad);
        }
    }
    if (file == NULL || ferror(file) || saved.failed) {
        fail_io("cannot read %s: %s", shown_path(path).text,
                strerror(saved.failed ? ENOMEM : errno));
    }
    free(text);
    free(written);
    if (file != stdin) {
        (void)fclose(file);
    }
    if (plan->protocol == PROTOCOL_SCORES && saved.length % (2 * hand_width(plan->scoring)) != 0) {
        hr_refuse(&bad.fault, HR_ERROR_COUNT, 0,
                  "each saved failure takes two lines, but the last one has only one");
        fail_on_fault(path, &bad);
    }
    return saved;
}
