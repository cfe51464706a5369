#include "cli/support/plan_flags.h"

#include "lib/core/cards.h"

void add_shell_word(buffer *to, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.,-/";
    bool has_controls = false;
    for (const char *c = word; *c != '\0'; c++) {
        has_controls |=
            (uint8_t)*c < ' ' || *c == 0x7F || ((uint8_t)*c == 0xC2 && (uint8_t)c[1] < 0xA0);
    }
    const bool is_plain = word[0] != '\0' && word[strspn(word, plain)] == '\0';
    buffer_add(to, is_plain ? " " : has_controls ? " $'" : " '");
    for (const char *c = word; *c != '\0'; c++) {
        if (has_controls && strchr(plain, *c) == NULL) {
            buffer_format(to, "\\%03o", (uint8_t)*c);
        } else {
            *c == '\'' ? buffer_add(to, "'\\''") : buffer_add_bytes(to, c, 1);
        }
    }
    buffer_add(to, is_plain ? "" : "'");
}

/* Whether the name identifies its column in a flag; if not, the number must be used. */
static bool has_usable_name(const read_plan *plan, const char *name) {
    size_t same = 0;
    for (const char *other = NULL; (other = next_name(plan, other)) != NULL;) {
        same += strcasecmp(other, name) == 0;
    }
    return plan->delimiter == HR_JSON || (same == 1 && strpbrk(name, ",=") == NULL &&
                                          name[strspn(name, "0123456789-+. ")] != '\0');
}

static void add_to_list(const read_plan *plan, const table_column *column, buffer *list) {
    buffer_add(list, list->length > 0 ? "," : "");
    has_usable_name(plan, column->name) ? buffer_add(list, column->name)
                                        : buffer_add_number(list, column->at + 1);
}

/* In JSON, only the keys that were seen. */
static void list_parts(const read_plan *plan, size_t first, size_t last, buffer *list) {
    for (const table_column *c = plan->chosen.columns;
         c < plan->chosen.columns + plan->chosen.count; c++) {
        if (c->part >= first && c->part <= last && !c->is_spare) {
            add_to_list(plan, c, list);
        }
    }
}

/* Frees the list. Adds nothing if it is empty. */
static void add_flag(buffer *to, const char *name, buffer *list) {
    buffer_add_bytes(list, "", 1);
    if (list->length > 1 && !list->failed) {
        buffer_format(to, " %s", name);
        add_shell_word(to, list->bytes);
    }
    to->failed |= list->failed;
    buffer_free(list);
}

static void add_hand_flags(const read_plan *plan, buffer *to) {
    for (size_t seat = 0; seat < plan->format.hands; seat++) {
        buffer list = {0};
        list_parts(plan, seat, seat, &list);
        add_flag(to, "--hand", &list);
    }
}

/* Outside annotate, one flag names the hands and the board. */
static void add_board_flag(const read_plan *plan, buffer *to) {
    buffer list = {0};
    const bool has_seats = plan->format.task == TASK_ANNOTATE;
    list_parts(plan, has_seats ? THE_BOARD : 0, THE_BOARD, &list);
    for (size_t i = 0; i < plan->format.board.count; i++) {
        buffer_add(&list, hr_name_card(plan->format.board.cards[i]).text);
    }
    add_flag(to, has_seats ? "--board" : "--columns", &list);
}

void add_column_flags(const read_plan *plan, buffer *to) {
    if (plan->format.task == TASK_ANNOTATE) {
        add_hand_flags(plan, to);
    }
    add_board_flag(plan, to);
}

static bool is_a_hand(const read_plan *plan, const table_column *column) {
    const hr_rules *rules = &hr_games[plan->format.game];
    const bool may_be_board = column->cards >= HR_MIN_BOARD && column->cards <= HR_MAX_BOARD &&
                              rules->alone.most == 0 && !has_board_columns(plan);
    return column->role < ROLE_BOARD && !may_be_board &&
           (hr_sizes_allow(rules->with_board, column->cards) ||
            hr_sizes_allow(rules->alone, column->cards));
}

static void append_column(read_plan *plan, table_column column, size_t part) {
    column.part = (uint8_t)part;
    plan->chosen.columns[plan->chosen.count] = column;
    plan->chosen.count += plan->chosen.count + 1 < MAX_PLACES;
}

static bool is_replaced_by(const read_plan *plan, const table_column *hand,
                           const table_column *added) {
    if (plan->format.task == TASK_SCORE) {
        return hand->part + 1U >= plan->format.hands;
    }
    return plan->delimiter == HR_JSON && strcasecmp(hand->name, added->name) == 0;
}

/* An ignored hand is added to the hands, or replaces the last one if their number is fixed. Other
 * cards are added to the board, with the columns ignored before them. A whole board replaces the
 * old one.
 */
void suggest_flags(const read_plan *plan, const table_column *ignored, size_t count, buffer *to) {
    static read_plan wider; /* too large for the stack */
    const table_column *last = &ignored[count - 1];
    const bool adds_hand = is_a_hand(plan, last);
    const bool has_fixed_hands = plan->format.task == TASK_SCORE;
    bool replaces_board = false;
    for (size_t i = 0; i < count; i++) {
        replaces_board |=
            !adds_hand && (ignored[i].role == ROLE_BOARD || ignored[i].role == ROLE_FLOP);
    }
    wider = *plan;
    wider.chosen.count = 0;
    wider.format.board.count *= adds_hand;
    const table_column *column = plan->chosen.columns;
    const table_column *end = column + plan->chosen.count;
    for (; column < end && column->part != THE_BOARD; column++) {
        if (!adds_hand || !is_replaced_by(plan, column, last)) {
            append_column(&wider, *column, column->part);
        }
    }
    if (adds_hand) {
        append_column(&wider, *last, has_fixed_hands ? ANY_CARDS : wider.format.hands++);
    }
    for (; column < end && !replaces_board; column++) {
        append_column(&wider, *column, THE_BOARD);
    }
    for (const table_column *c = ignored; !adds_hand && c <= last; c++) {
        const bool is_rival = c->role == ROLE_BOARD
                                  ? last->role == ROLE_FLOP
                                  : last->role == ROLE_BOARD && c->role == ROLE_FLOP;
        if (c == last || (!is_a_hand(plan, c) && !is_rival &&
                          (c->role >= ROLE_BOARD) == (last->role >= ROLE_BOARD))) {
            append_column(&wider, *c, THE_BOARD);
        }
    }
    const bool keeps_hands = plan->format.task == TASK_ANNOTATE && !adds_hand;
    keeps_hands ? add_board_flag(&wider, to) : add_column_flags(&wider, to);
}
