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

/* Whether a flag that gives this name finds this column. */
static bool is_named_plainly(const read_plan *plan, const char *name) {
    size_t same = 0;
    for (const char *other = NULL; (other = next_name(plan, other)) != NULL;) {
        same += strcasecmp(other, name) == 0;
    }
    return plan->delimiter == HR_JSON || (same == 1 && strpbrk(name, ",=") == NULL &&
                                          name[strspn(name, "0123456789-+. ")] != '\0');
}

static void add_to_list(const read_plan *plan, const table_column *column, buffer *list) {
    buffer_add(list, list->length > 0 ? "," : "");
    is_named_plainly(plan, column->name) ? buffer_add(list, column->name)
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

/* Takes the list, and adds nothing if it is empty. */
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

void add_column_flags(const read_plan *plan, buffer *to) {
    buffer list = {0};
    const bool has_seats = plan->format.task == TASK_ANNOTATE;
    if (has_seats) {
        add_hand_flags(plan, to);
    }
    list_parts(plan, has_seats ? THE_BOARD : 0, THE_BOARD, &list);
    for (size_t i = 0; i < plan->format.board.count; i++) {
        buffer_add(&list, hr_name_card(plan->format.board.cards[i]).text);
    }
    add_flag(to, has_seats ? "--board" : "--columns", &list);
}

void suggest_flags(const read_plan *plan, const table_column *ignored, size_t count, buffer *to) {
    const table_column *last = &ignored[count - 1];
    const bool has_seats = plan->format.task == TASK_ANNOTATE;
    const bool is_board = last->role >= ROLE_BOARD;
    buffer list = {0};
    if (!has_seats) {
        list_parts(plan, 0, SOME_HAND, &list);
    } else if (!is_board) {
        add_hand_flags(plan, to);
    }
    if (!is_board) {
        add_to_list(plan, last, &list);
        add_flag(to, "--hand", has_seats ? &list : &(buffer){0});
    }
    /* A later street goes with the board so far; any other name of a board takes its place. */
    bool has_flop = false;
    for (size_t i = 0; i < count; i++) {
        has_flop |= is_board && ignored[i].role == ROLE_FLOP;
    }
    if (is_board ? last->role > ROLE_FLOP && !has_flop : !has_seats) {
        list_parts(plan, THE_BOARD, THE_BOARD, &list);
    }
    for (size_t i = 0; i < count; i++) {
        const bool belongs =
            last->role >= ROLE_FLOP && ignored[i].role >= (has_flop ? ROLE_FLOP : ROLE_BOARD);
        if (belongs ||
            (&ignored[i] == last && (is_board || (has_seats && !has_board_columns(plan))))) {
            add_to_list(plan, &ignored[i], &list);
        }
    }
    buffer_add(to, has_seats && !is_board && list.length > 0 ? " or" : "");
    add_flag(to, has_seats ? "--board" : "--columns", &list);
}
