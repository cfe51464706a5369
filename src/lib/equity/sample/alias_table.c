#include "lib/equity/sample/alias_table.h"

#include <math.h>
#include <stdlib.h>

static uint32_t next_where(const double *weights, uint32_t size, uint32_t from, bool light) {
    while (from < size && (weights[from] < 1) != light) {
        from++;
    }
    return from;
}

static bool are_equal(const double *weights, uint32_t size) {
    uint32_t same = 1;
    while (same < size && weights[same] == weights[0]) {
        same++;
    }
    return same >= size;
}

bool hr_fill_alias_table(double *weights, uint32_t size, hr_alias_table *aliases) {
    *aliases = (hr_alias_table){size, (0U - size) % size, NULL};
    if (are_equal(weights, size)) {
        return true;
    }
    aliases->slots = malloc(size * sizeof *aliases->slots);
    if (aliases->slots == NULL) {
        return false;
    }
    double total = 0;
    for (uint32_t i = 0; i < size; i++) {
        total += weights[i];
    }
    for (uint32_t i = 0; i < size; i++) {
        weights[i] = weights[i] * size / total;
        aliases->slots[i] = (hr_alias_slot){0, i};
    }
    /* Each light slot is topped up from a heavy one. A heavy one that turns light behind the scan
     * is topped up at once. */
    uint32_t scan = next_where(weights, size, 0, true);
    uint32_t heavy = next_where(weights, size, 0, false);
    for (uint32_t light = scan; light < size && heavy < size;) {
        aliases->slots[light] =
            (hr_alias_slot){(uint32_t)fmin(ceil(weights[light] * 0x1p32), UINT32_MAX), heavy};
        weights[heavy] -= 1 - weights[light];
        const bool turned_behind = weights[heavy] < 1 && heavy < scan;
        scan = turned_behind ? scan : next_where(weights, size, scan + 1, true);
        light = turned_behind ? heavy : scan;
        heavy = next_where(weights, size, heavy, false);
    }
    return true;
}
