/* The history engine on bytes in memory, and its fast paths against their plain twins. */
#include "support.h"
#include "transcript.h"

#include <stdio.h>

static const char stars_hand[] =
    "PokerStars Hand #%u: Hold'em No Limit (1/2) - 2024/03/09 8:05:%02u ET\r\n"
    "Seat 1: Ann (50 in chips)\r\nSeat 2: Bob (50 in chips)\r\n"
    "Ann: posts small blind 1\r\nBob: posts big blind 2\r\nAnn: %s\r\n%s collected 2 from pot\r\n"
    "*** SUMMARY ***\r\nTotal pot 2 | Rake 0\r\n\r\n";

static const char phh_hand[] = "[%u]\nyear = 20%02u\nvariant = 'NT'\nantes = [0, 0]\n"
                               "blinds_or_straddles = [1, 2]\nstarting_stacks = [50, 50]\n"
                               "players = ['Bob', 'Ann']\nactions = ['p2 %s']\nwinnings = [%s]\n";

/* Some hands are bad, some are wrong, and the last ones repeat the first. */
static buffer make_hands(bool as_phh) {
    buffer text = {0};
    for (unsigned i = 0; i < 60; i++) {
        const bool is_bad = i % 25 == 24;
        const bool is_wrong = i % 10 == 3;
        if (as_phh) {
            buffer_format(&text, phh_hand, i % 50, i % 50, is_bad ? "x" : "f",
                          is_wrong ? "0, 2" : "2, 0");
        } else {
            buffer_format(&text, stars_hand, i % 50, i % 50, is_bad ? "pays 1" : "folds",
                          is_wrong ? "Ann" : "Bob");
        }
    }
    return text;
}

static void results_never_depend_on_chunks(void **state) {
    (void)state;
    for (int as_phh = 0; as_phh < 2; as_phh++) {
        buffer text = make_hands(as_phh);
        const span all = {text.bytes, text.bytes + text.length};
        for (unsigned i = 0; i < 120; i++) {
            const history_options options = {.product = (history_product)(i % 4),
                                             .style.format = FORMAT_CSV,
                                             .player = "Ann",
                                             .on_error = (on_error)(i % 3),
                                             .threads = i % 5 == 0 ? 3 : 1};
            assert_true(is_the_same_in_chunks(all, options, 1 + 7 * i));
        }
        const history_options summary = {
            HISTORY_SUMMARY, {.format = FORMAT_CSV}, .player = "Bob", .on_error = ON_ERROR_SKIP};
        transcript made = transcribe(all, &summary, UINT64_MAX);
        assert_int_equal(made.totals.bad_hands, 2);
        assert_int_equal(made.totals.audits[AUDIT_WRONG], 6);
        assert_int_equal(made.totals.repeats, 10);
        assert_non_null(strstr(made.output.bytes, "\nBob,,48,38.00,38.00,39.58,39.58\n"));
        free_transcript(&made);
        buffer_free(&text);
    }
}

static void plain_csv_cells_are_those_of_put_text(void **state) {
    (void)state;
    static const history_column column = {"name", TYPE_TEXT};
    for (unsigned i = 0; i < 2 * 127; i++) {
        char name[] = "ab";
        name[i % 2] = (char)(1 + i / 2);
        buffer fast = {0};
        buffer slow = {0};
        const history_cell cell = text_cell(span_of(name));
        add_table_row(&(row_group){{&column, 1}, {.format = FORMAT_CSV}, .out = &fast}, &cell);
        record row = start_record(&slow, FORMAT_CSV);
        put_text(&row, column.name, name);
        end_record(&row);
        assert_true(same_buffers(&fast, &slow));
        buffer_free(&fast);
        buffer_free(&slow);
    }
}

static void amounts_are_written_and_read_exactly(void **state) {
    (void)state;
    for (money amount = 0; amount < TOO_MUCH_MONEY; amount += 1 + amount / 9) {
        char printed[32];
        int length = snprintf(printed, sizeof printed, "%llu.%04u",
                              (unsigned long long)amount / ONE_UNIT, (unsigned)(amount % ONE_UNIT));
        money read = 0;
        assert_true(take_money(&(span){printed, printed + length}, &read));
        assert_int_equal(read, amount);
        length -= amount % ONE_UNIT == 0 ? 5 : amount % 100 == 0 ? 2 : amount % 10 == 0;
        printed[length] = '\0';
        assert_string_equal(show_money(amount).text, printed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_never_depend_on_chunks),
        cmocka_unit_test(plain_csv_cells_are_those_of_put_text),
        cmocka_unit_test(amounts_are_written_and_read_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
