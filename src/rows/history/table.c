#include "rows/history/table.h"

span as_utf8(span text, char room[SHOWN_TEXT_SIZE]) {
    hr_text shown = hr_text_in(room, SHOWN_TEXT_SIZE);
    const char *copied = text.at;
    for (const char *at = text.at; at < text.end;) {
        uint32_t c = (uint8_t)*at;
        at += c < 0x80 ? 1 : hr_utf8_decode(at, (size_t)(text.end - at), &c);
        if (c == 0 || c == HR_NOT_UTF8) {
            hr_text_add_bytes(&shown, copied, (size_t)(at - 1 - copied));
            hr_text_add_escaped(&shown, at - 1, 1, 1);
            copied = at;
        }
    }
    if (copied == text.at) {
        return text;
    }
    hr_text_add_bytes(&shown, copied, (size_t)(text.end - copied));
    return span_of(room);
}

void add_table_header(history_columns columns, table_style style, buffer *out) {
    if (style.format == FORMAT_CSV) {
        record header = start_csv_header(out);
        for (size_t i = 0; i < columns.count; i++) {
            start_field(&header, columns.at[i].name);
        }
        end_record(&header);
    }
}

static span text_in(history_cell cell) {
    return (span){cell.text, cell.text + cell.number};
}

static void add_packed_cell(cell_type type, history_cell cell, buffer *out) {
    char room[SHOWN_TEXT_SIZE];
    if (type == TYPE_TEXT && cell.number != NO_MONEY) {
        cell = text_cell(as_utf8(text_in(cell), room));
    }
    buffer_add_bytes(out, &cell.number, sizeof cell.number);
    if (type <= TYPE_TEXT && cell.number != NO_MONEY) {
        buffer_add_bytes(out, cell.text, (size_t)cell.number);
    }
}

static void put_cell(const row_group *group, record *to, history_column column, history_cell cell) {
    char room[SHOWN_TEXT_SIZE];
    char string[SHOWN_TEXT_SIZE];
    hr_text copy = hr_text_in(string, sizeof string);
    if (cell.number == NO_MONEY) {
        put_text(to, column.name, NULL);
    } else if (column.type == TYPE_COUNT) {
        put_number(to, column.name, (uint64_t)cell.number);
    } else if (column.type == TYPE_MONEY) {
        start_field(to, column.name);
        const char *end = write_money(room, cell.number, group->with_cents);
        buffer_add_bytes(to->out, room, (size_t)(end - room));
    } else if (group->style.is_for_terminal && to->format == FORMAT_CSV) {
        hr_text_add_escaped(&copy, cell.text, (size_t)cell.number, MAX_PLAYER_BYTES);
        put_text(to, column.name, string);
    } else {
        const span text = as_utf8(text_in(cell), room);
        hr_text_add_bytes(&copy, text.at, span_length(text));
        put_text(to, column.name, string);
    }
}

/* Copies text, and returns its end if it is sure to stand in CSV as it is; otherwise NULL. */
static char *copy_plain_text(char *to, span text) {
    /* The printable ASCII characters, from the space on, but for " , and ; */
    static const char is_plain[256] = "00000000000000000000000000000000"
                                      "11011111111101111111111111101111"
                                      "11111111111111111111111111111111"
                                      "11111111111111111111111111111110";
    char all_plain = *text.at > '@' || hr_is_digit(*text.at) ? '1' : '0'; /* so no formula */
    for (const char *at = text.at; at < text.end; at++) {
        all_plain &= is_plain[(uint8_t)*at];
        *to++ = *at;
    }
    return all_plain == '1' ? to : NULL;
}

/* The fast twin of put_cell for CSV. Writes each cell with a comma after it, up to the first that
 * needs quotes or escapes, and returns that one's index. */
static size_t add_plain_cells(const row_group *group, const history_cell *cells, size_t from,
                              size_t to) {
    buffer *out = group->out;
    char *at = buffer_reserve(out, (to - from) * (MAX_PLAYER_BYTES + 1));
    if (at == NULL) {
        return to;
    }
    const history_column *columns = group->columns.at;
    const bool with_cents = group->with_cents;
    for (; from < to; from++) {
        const history_cell cell = cells[from];
        const cell_type type = columns[from].type;
        char *end = at;
        if (cell.number == NO_MONEY) {
            /* An empty cell. */
        } else if (cell.number == 0 && type == TYPE_MONEY) { /* as most are */
            end = (char *)memcpy(at, "0.00", sizeof "0.00") + (with_cents ? 4 : 1);
        } else if (type == TYPE_MONEY) {
            end = write_money(at, cell.number, with_cents);
        } else if (type == TYPE_COUNT) {
            end = write_whole_number(at, (uint64_t)cell.number);
        } else if (type == TYPE_WORD) {
            end = (char *)memcpy(at, cell.text, (size_t)cell.number) + cell.number;
        } else if ((end = copy_plain_text(at, text_in(cell))) == NULL) {
            break;
        }
        *end = ',';
        at = end + 1;
    }
    out->length = (size_t)(at - out->bytes);
    return from;
}

static void add_csv_cells(const row_group *group, const history_cell *cells, size_t from,
                          size_t to) {
    while ((from = add_plain_cells(group, cells, from, to)) < to) {
        record alone = start_record(group->out, FORMAT_CSV);
        put_cell(group, &alone, group->columns.at[from], cells[from]);
        buffer_add(group->out, ",");
        from++;
    }
}

static void add_csv_row(row_group *group, const history_cell *cells) {
    buffer *out = group->out;
    if (group->shared_length == 0) {
        group->shared_at = out->length;
        add_csv_cells(group, cells, 0, group->shared);
        group->shared_length = out->length - group->shared_at;
    } else if (buffer_reserve(out, group->shared_length) != NULL) {
        memcpy(out->bytes + out->length, out->bytes + group->shared_at, group->shared_length);
        out->length += group->shared_length;
    }
    add_csv_cells(group, cells, group->shared, group->columns.count);
    if (!out->failed) {
        out->bytes[out->length - 1] = '\n';
    }
}

void add_table_row(row_group *group, const history_cell *cells) {
    const history_columns columns = group->columns;
    if (group->style.format == FORMAT_CSV) {
        add_csv_row(group, cells);
    } else if (group->style.format == FORMAT_RAW) {
        for (size_t i = 0; i < columns.count; i++) {
            add_packed_cell(columns.at[i].type, cells[i], group->out);
        }
    } else {
        record row = start_record(group->out, group->style.format);
        for (size_t i = 0; i < columns.count; i++) {
            put_cell(group, &row, columns.at[i], cells[i]);
        }
        end_record(&row);
    }
}
