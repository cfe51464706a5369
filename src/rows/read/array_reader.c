/* Reads a .npy array of card numbers. A fault's line is its row, and its column the item's. */
#include "rows/read/reader.h"

#include <inttypes.h>
#include <string.h>

enum { FORTRAN_CHUNK = 32 * 1024 };

/* In Fortran order a chunk is a part of the first column, and the others are copied here. */
typedef struct {
    uint64_t from, to;
    char columns[HR_MAX_PAIR_CARDS][FORTRAN_CHUNK];
} column_copies;

/* An item fits a byte if all its other bytes are zero, whatever its sign and byte order. */
static inline void narrow(const char *items, size_t item_bytes, size_t low_byte, size_t stride,
                          size_t count, hr_card *cards) {
    uint64_t other_bytes = UINT64_MAX;
    ((uint8_t *)&other_bytes)[low_byte] = 0;
    for (size_t i = 0; i < count; i++, items += stride) {
        uint64_t item = 0;
        memcpy(&item, items, item_bytes);
        cards[i] = (item & other_bytes) == 0 ? (hr_card)items[low_byte] : UINT8_MAX;
    }
}

/* Copies `count` items, `stride` bytes apart, as cards. What is not 0 to 255 becomes 255. */
static void narrow_items(const npy_header *header, const char *items, size_t stride, size_t count,
                         hr_card *cards) {
    const size_t low_byte = header->big_endian ? header->item_bytes - 1 : 0;
    switch (header->item_bytes) { /* constant sizes make each copy one load */
    case 1:
        narrow(items, 1, 0, stride, count, cards);
        break;
    case 2:
        narrow(items, 2, low_byte, stride, count, cards);
        break;
    case 4:
        narrow(items, 4, low_byte, stride, count, cards);
        break;
    default:
        narrow(items, 8, low_byte, stride, count, cards);
    }
}

static void add_item(const npy_header *header, const char *item, hr_text *text) {
    const size_t size = header->item_bytes;
    const bool negative =
        header->is_signed && (uint8_t)item[header->big_endian ? 0 : size - 1] >= 0x80;
    uint64_t value = negative ? UINT64_MAX : 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | (uint8_t)item[header->big_endian ? i : size - 1 - i];
    }
    hr_text_format(text, "%s%" PRIu64, negative ? "-" : "", negative ? 0 - value : value);
}

/* The item for this card, of the row at this text and offset. */
static const char *item_at(const reader *self, const column_copies *copies, const char *text,
                           uint64_t offset, size_t card) {
    return self->header.fortran_order ? copies->columns[card] + (offset - copies->from)
                                      : text + self->columns[card] * self->header.item_bytes;
}

static bool copy_columns(const reader *self, column_copies *copies, const chunk *rest,
                         failure *why) {
    copies->from = rest->offset;
    copies->to = rest->offset + rest->length;
    for (size_t i = 0; i < cards_in_row(self->shape); i++) {
        const uint64_t start = self->columns[i] * self->header.rows * self->row_bytes;
        if (!source_copy(self->input, rest->offset + start, rest->length, copies->columns[i],
                         why)) {
            return false;
        }
    }
    return true;
}

/* Bytes, in C order, with the cards first in each row. */
static bool is_plain(const reader *self) {
    bool plain = self->header.item_bytes == 1 && !self->header.fortran_order;
    for (size_t i = 0; i < cards_in_row(self->shape); i++) {
        plain &= self->columns[i] == i;
    }
    return plain;
}

static bool read_batch(const reader *self, void *state, const chunk *rest, buffer *ignored,
                       batch *rows, failure *why) {
    (void)ignored;
    column_copies *copies = state;
    const size_t left = rest->length / self->row_bytes;
    rows->shape = self->shape;
    rows->count = left < BATCH_ROWS ? left : BATCH_ROWS;
    rows->bytes = rows->count * self->row_bytes;
    if (is_plain(self) && self->decoder != NULL) {
        hr_columns columns;
        view_columns(rows, 0, cards_in_row(self->shape), &columns);
        self->decoder->split_rows((const uint8_t *)rest->text, rest->length, self->row_bytes,
                                  cards_in_row(self->shape), rows->count, &columns);
        rows->upcoming = upcoming_input(rest, rows->bytes);
        return true;
    }
    if (self->header.fortran_order && copies->to != rest->offset + rest->length &&
        !copy_columns(self, copies, rest, why)) {
        return false;
    }
    for (size_t i = 0; i < cards_in_row(self->shape); i++) {
        narrow_items(&self->header, item_at(self, copies, rest->text, rest->offset, i),
                     self->row_bytes, rows->count, column_at(rows, i));
    }
    return true;
}

/* Writes the row as text, to reuse the error messages for text. */
static hr_status read_row(const reader *self, void *state, const line *items, row *out,
                          located_fault *bad) {
    char bytes[HR_MAX_PAIR_CARDS * sizeof "-9223372036854775808 "];
    hr_text text = hr_text_in(bytes, sizeof bytes);
    row_format format = self->plan->format;
    format.input = INPUT_IDS;
    format.columns = NULL;
    for (size_t i = 0; i < cards_in_row(self->shape); i++) {
        hr_text_add(&text, i > 0 ? " " : "");
        add_item(&self->header, item_at(self, state, items->text, items->offset, i), &text);
    }
    if (parse_row(&format, bytes, text.length, out, &bad->fault) == HR_OK) {
        return HR_OK;
    }
    bad->fault.hint = bad->fault.hint == HR_HINT_ONE_DECK ? HR_HINT_ONE_DECK : HR_HINT_NONE;
    locate_fault(bad, bytes, text.length, 0);
    size_t item = 0;
    for (size_t at = 0; at < bad->fault.offset; at++) {
        item += bytes[at] == ' ';
    }
    bad->column = self->columns[item] + 1;
    return bad->fault.status;
}

static bool choose_columns(reader *self, failure *why) {
    const column_list *given = self->plan->format.columns;
    const uint64_t width = self->header.columns;
    hr_fault fault;
    if (divide_count(&self->plan->format, given != NULL ? given->count : (size_t)width,
                     &self->shape, &fault) != HR_OK) {
        return fail_input(why, FAILURE_DATA, fault.hint, "in each row of the array: %s",
                          fault.message);
    }
    for (size_t i = 0; i < cards_in_row(self->shape); i++) {
        self->columns[i] = given != NULL ? given->columns[i].at : i;
        if (self->columns[i] >= width) {
            return fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                              "column %zu was chosen, but the array has only %" PRIu64,
                              self->columns[i] + 1, width);
        }
    }
    return true;
}

bool open_array_reader(const read_plan *plan, const hr_decoder *decoder, source *input, reader *out,
                       failure *why) {
    const row_format *format = &plan->format;
    *out = (reader){plan, decoder, .read_batch = read_batch, .read_row = read_row, .input = input};
    const npy_header *header = &out->header;
    if (!read_npy_header(input, &out->header, why)) {
        return false;
    }
    if (format->input == INPUT_UCI || format->header_lines > 0 || format->delimiter != 0 ||
        has_names(format->columns)) {
        return fail_input(why, FAILURE_USAGE, HR_HINT_TEXT_ONLY, "this is a .npy array");
    }
    if (header->fortran_order && input->is_stream) {
        return fail_input(
            why, FAILURE_DATA, HR_HINT_NONE,
            "an array in Fortran order cannot be read from a pipe; give the file's name, or "
            "convert the array with numpy.ascontiguousarray before saving it");
    }
    out->row_bytes = header->item_bytes * (header->fortran_order ? 1 : (size_t)header->columns);
    out->state_size = header->fortran_order ? sizeof(column_copies) : 0;
    out->zeroed_size = header->fortran_order ? offsetof(column_copies, columns) : 0;
    out->largest_chunk = header->fortran_order ? FORTRAN_CHUNK : 0;
    return choose_columns(out, why);
}
