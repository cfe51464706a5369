#include "rows/read/arrow.h"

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
               ? (cell_value){VALUE_REAL, (size_t)bits, .real = (double)bits}
               : (cell_value){.kind = VALUE_WHOLE, .whole = (int64_t)((bits ^ sign) - sign)};
}

static cell_value list_of(const data_column *cells, size_t first, size_t length) {
    return (cell_value){VALUE_LIST, length, .first_item = first, .items = cells->inner};
}

static bool is_dictionary(const data_column *cells) {
    return cells->inner != NULL && cells->layout <= LAYOUT_UNSIGNED;
}

static cell_value unless_pad(const data_column *cells, cell_value value) {
    const bool is_pad = cells->is_padded && value.kind == VALUE_WHOLE && value.whole == cells->pad;
    return is_pad ? (cell_value){.kind = VALUE_PAD} : value;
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
        return unless_pad(cells, integer_at(cells, at));
    case LAYOUT_REAL:
        return unless_pad(cells, value_of_real(cells->width == 4
                                                   ? ((const float *)cells->buffers[0])[at]
                                                   : ((const double *)cells->buffers[0])[at]));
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
