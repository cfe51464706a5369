#include "rows/read/npy.h"

#include <inttypes.h>
#include <string.h>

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

void narrow_npy_items(const npy_header *header, const char *items, size_t stride, size_t count,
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

void add_npy_item(const npy_header *header, const char *item, hr_text *text) {
    const size_t size = header->item_bytes;
    const bool negative =
        header->is_signed && (uint8_t)item[header->big_endian ? 0 : size - 1] >= 0x80;
    uint64_t value = negative ? UINT64_MAX : 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | (uint8_t)item[header->big_endian ? i : size - 1 - i];
    }
    hr_text_format(text, "%s%" PRIu64, negative ? "-" : "", negative ? 0 - value : value);
}
