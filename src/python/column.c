#include "python/column.h"

#include "lib/core/cards.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

void set_layout(data_column *cells, const char *format) {
    static const struct {
        const char *format;
        column_layout layout;
        size_t width;
    } known[] = {
        {"n", LAYOUT_NULL, 0},        {"c", LAYOUT_SIGNED, 1},       {"s", LAYOUT_SIGNED, 2},
        {"i", LAYOUT_SIGNED, 4},      {"l", LAYOUT_SIGNED, 8},       {"C", LAYOUT_UNSIGNED, 1},
        {"S", LAYOUT_UNSIGNED, 2},    {"I", LAYOUT_UNSIGNED, 4},     {"L", LAYOUT_UNSIGNED, 8},
        {"f", LAYOUT_REAL, 4},        {"g", LAYOUT_REAL, 8},         {"u", LAYOUT_TEXT, 4},
        {"z", LAYOUT_TEXT, 4},        {"U", LAYOUT_TEXT, 8},         {"Z", LAYOUT_TEXT, 8},
        {"vu", LAYOUT_TEXT_VIEWS, 0}, {"vz", LAYOUT_TEXT_VIEWS, 0},  {"+l", LAYOUT_LIST, 4},
        {"+L", LAYOUT_LIST, 8},       {"+vl", LAYOUT_LIST_VIEWS, 4}, {"+vL", LAYOUT_LIST_VIEWS, 8}};
    cells->layout = LAYOUT_OTHER;
    for (size_t i = 0; i < HR_COUNT_OF(known); i++) {
        if (strcmp(format, known[i].format) == 0) {
            cells->layout = known[i].layout;
            cells->width = known[i].width;
        }
    }
    if (strncmp(format, "+w:", 3) == 0) {
        cells->layout = LAYOUT_FIXED_LIST;
        cells->list_size = cells->list_step = strtoul(format + 3, NULL, 10);
    }
}

/* pandas turns integers into floats to make room for NaN. */
static cell_value value_of_real(double real) {
    if (isnan(real)) {
        return (cell_value){.kind = VALUE_MISSING};
    }
    return fabs(real) < 0x1p53 && real == (double)(int64_t)real
               ? (cell_value){.kind = VALUE_WHOLE, .whole = (int64_t)real}
               : (cell_value){.kind = VALUE_REAL, .real = real};
}

static cell_value integer_at(const data_column *cells, size_t at) {
    const uint64_t bits = unsigned_at(cells->buffers[0], cells->width, at);
    const uint64_t sign = (uint64_t)(cells->layout == LAYOUT_SIGNED) << (8 * cells->width - 1);
    return sign == 0 && bits > INT64_MAX
               ? value_of_real((double)bits)
               : (cell_value){.kind = VALUE_WHOLE, .whole = (int64_t)((bits ^ sign) - sign)};
}

static cell_value list_of(const data_column *cells, size_t first, size_t length) {
    return (cell_value){VALUE_LIST, length, .first_item = first, .items = cells->inner};
}

static bool is_dictionary(const data_column *cells) {
    return cells->inner != NULL && cells->layout <= LAYOUT_UNSIGNED;
}

cell_value value_at(const data_column *cells, size_t index) {
    size_t at = cells->offset + index;
    while (is_dictionary(cells) && !is_missing_at(cells, at)) {
        const cell_value entry = integer_at(cells, at);
        cells = cells->inner;
        if (entry.kind != VALUE_WHOLE || (uint64_t)entry.whole >= cells->length) {
            return (cell_value){.kind = VALUE_OTHER};
        }
        at = cells->offset + (size_t)entry.whole;
    }
    cell_value value = {.kind = VALUE_TEXT};
    switch (is_missing_at(cells, at) ? LAYOUT_NULL : cells->layout) {
    case LAYOUT_NULL:
        return (cell_value){.kind = VALUE_MISSING};
    case LAYOUT_SIGNED:
    case LAYOUT_UNSIGNED:
        value = integer_at(cells, at);
        value.kind = cells->is_padded && value.kind == VALUE_WHOLE && value.whole == cells->pad
                         ? VALUE_MISSING
                         : value.kind;
        return value;
    case LAYOUT_REAL:
        return value_of_real(cells->width == 4 ? ((const float *)cells->buffers[0])[at]
                                               : ((const double *)cells->buffers[0])[at]);
    case LAYOUT_TEXT:
        value.length = offset_at(cells, 0, at + 1) - offset_at(cells, 0, at);
        value.text =
            value.length > 0 ? (const char *)cells->buffers[1] + offset_at(cells, 0, at) : "";
        return value;
    case LAYOUT_TEXT_VIEWS:
        value.text = view_at(cells, at, &value.length);
        return value;
    case LAYOUT_LIST:
        return list_of(cells, offset_at(cells, 0, at),
                       offset_at(cells, 0, at + 1) - offset_at(cells, 0, at));
    case LAYOUT_LIST_VIEWS:
        return list_of(cells, offset_at(cells, 0, at), offset_at(cells, 1, at));
    case LAYOUT_FIXED_LIST:
        return list_of(cells, at * cells->list_step, cells->list_size);
    default:
        return (cell_value){.kind = VALUE_OTHER};
    }
}

value_kind kind_of_column(const data_column *cells) {
    while (is_dictionary(cells)) {
        cells = cells->inner;
    }
    static const value_kind kinds[] = {
        [LAYOUT_OTHER] = VALUE_OTHER,     [LAYOUT_NULL] = VALUE_MISSING,
        [LAYOUT_SIGNED] = VALUE_WHOLE,    [LAYOUT_UNSIGNED] = VALUE_WHOLE,
        [LAYOUT_REAL] = VALUE_REAL,       [LAYOUT_TEXT] = VALUE_TEXT,
        [LAYOUT_TEXT_VIEWS] = VALUE_TEXT, [LAYOUT_LIST] = VALUE_LIST,
        [LAYOUT_LIST_VIEWS] = VALUE_LIST, [LAYOUT_FIXED_LIST] = VALUE_LIST};
    return kinds[cells->layout];
}

static void add_item(buffer *to, hr_game game, cell_value value) {
    if (is_card_number(value, hr_deck_end(&hr_games[game]))) {
        buffer_add(to, hr_name_card((hr_card)value.whole).text);
    } else if (value.kind == VALUE_WHOLE) {
        buffer_format(to, "%" PRId64, value.whole);
    } else if (value.kind == VALUE_REAL) {
        buffer_format(to, "%g", value.real);
    } else if (value.kind == VALUE_TEXT) {
        for (size_t i = 0; i < value.length; i++) {
            buffer_add_bytes(to, "\"", value.text[i] == '"');
            buffer_add_bytes(to, value.text + i, 1);
        }
    } else if (value.kind != VALUE_MISSING) {
        buffer_add(to, "?");
    }
}

void add_quoted_cell(buffer *to, hr_game game, cell_value value) {
    buffer_add(to, to->length > 0 ? ",\"" : "\"");
    if (value.kind != VALUE_LIST) {
        add_item(to, game, value);
    }
    for (size_t i = 0; value.kind == VALUE_LIST && i < value.length; i++) {
        buffer_add_bytes(to, " ", i > 0);
        add_item(to, game, value_at(value.items, value.first_item + i));
    }
    buffer_add(to, "\"");
}
