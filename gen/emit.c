/* Writes the tables as C. The fingerprint covers every value, as little-endian bytes. */
#include "gen.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <inttypes.h>

typedef struct {
    FILE *out;
    XXH3_state_t hash;
    size_t bytes;
} emitter;

#define PRINT(to, ...) require(fprintf((to)->out, __VA_ARGS__) >= 0, "cannot write the tables")

static void add_to_fingerprint(emitter *to, uint64_t value, size_t size) {
    uint8_t bytes[8];
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> (8 * i));
    }
    XXH3_64bits_update(&to->hash, bytes, size);
    to->bytes += size;
}

static void emit_number(emitter *to, uint64_t value, size_t size) {
    add_to_fingerprint(to, value, size);
    PRINT(to, "%" PRIu64 "%s", value, size == 8 ? "U,\n" : ",");
}

static char *write_escape(char *out, uint32_t value) {
    *out++ = '\\';
    *out++ = 'x';
    for (int shift = 28; shift >= 0; shift -= 4) {
        if (value >> shift != 0 || shift == 0) {
            *out++ = "0123456789abcdef"[value >> shift & 15];
        }
    }
    return out;
}

/* Compilers read a string many times faster than a list of numbers. C11 has strings of 8, 16 and 32
 * bits a character, which hold in either byte order. The array needs a size, to drop the NUL. */
static void emit_string(emitter *to, const void *values, size_t count, size_t size) {
    enum { VALUES_A_LINE = 256 };
    const char *prefix = size == 1 ? "" : size == 2 ? "u" : "U";
    for (size_t first = 0; first < count; first += VALUES_A_LINE) {
        char line[VALUES_A_LINE * sizeof "\\xffffffff"];
        char *end = line;
        for (size_t i = first; i < count && i < first + VALUES_A_LINE; i++) {
            const uint32_t value = size == 1   ? ((const uint8_t *)values)[i]
                                   : size == 2 ? ((const uint16_t *)values)[i]
                                               : ((const uint32_t *)values)[i];
            add_to_fingerprint(to, value, size);
            end = write_escape(end, value);
        }
        PRINT(to, "%s%s\"%.*s\"", first > 0 ? "\n" : "", prefix, (int)(end - line), line);
    }
}

static void emit_array(emitter *to, const void *values, size_t count, size_t size) {
    PRINT(to, "{");
    if (size == sizeof(uint64_t)) {
        for (size_t i = 0; i < count; i++) {
            emit_number(to, ((const uint64_t *)values)[i], size);
        }
    } else {
        emit_string(to, values, count, size);
    }
    PRINT(to, "}");
}

#define EMIT_MEMBER(to, array)                                                                     \
    (emit_array(to, array, HR_COUNT_OF(array), sizeof(array)[0]), PRINT(to, ",\n"))

static void emit_rows(emitter *to, const void *values, size_t rows, size_t count, size_t size) {
    PRINT(to, "{");
    for (size_t row = 0; row < rows; row++) {
        emit_array(to, (const char *)values + row * count * size, count, size);
        PRINT(to, ",\n");
    }
    PRINT(to, "},\n");
}

#define EMIT_ROWS(to, array)                                                                       \
    emit_rows(to, array, HR_COUNT_OF(array), HR_COUNT_OF((array)[0]), sizeof(array)[0][0])

/* One array, of `front` and then `table`. */
static void emit_ranks(emitter *to, const char *name, const char *part, rank_table front,
                       rank_table table) {
    PRINT(to, "static const hr_rank %s_%s[%zu] = {", name, part, front.count + table.count);
    emit_string(to, front.ranks, front.count, sizeof(hr_rank));
    emit_string(to, table.ranks, table.count, sizeof(hr_rank));
    PRINT(to, "};\n");
}

static const char *const size_names[] = {"five", "six", "seven"};

static void emit_order_tables(emitter *to, const order_tables *order) {
    const char *name = order->rules->name;
    for (unsigned i = 0; i < 3; i++) {
        if (order->by_faces[i].count + (i == 0 ? order->by_mask.count : 0) !=
            0) { /* badugi has only the masks */
            emit_ranks(to, name, size_names[i], order->by_mask, order->by_faces[i]);
        }
    }
    PRINT(to, "static const hr_class %s_classes[] = {\n", name);
    for (unsigned rank = 0; rank <= order->class_count; rank++) {
        PRINT(to, "{");
        emit_number(to, order->classes[rank].category, 1);
        emit_number(to, order->classes[rank].size, 1);
        emit_string(to, order->classes[rank].faces, 5, 1);
        PRINT(to, "},\n");
    }
    PRINT(to, "};\n");
}

static void emit_pointer(emitter *to, const char *name, const char *part, size_t offset,
                         rank_table table) {
    if (table.count != 0) {
        PRINT(to, "%s_%s + %zu, ", name, part, offset);
    } else {
        PRINT(to, "NULL, ");
    }
}

static void emit_order_row(emitter *to, const order_tables *order) {
    const order_rules *rules = order->rules;
    PRINT(to, "{{");
    for (unsigned i = 0; i < 3; i++) {
        emit_pointer(to, rules->name, size_names[i], order->by_mask.count, order->by_faces[i]);
    }
    PRINT(to, "}, ");
    emit_pointer(to, rules->name, "five", 0, order->by_mask);
    PRINT(to, "%s_classes, %u, %u, %d},\n", rules->name, order->class_count,
          hr_make_card(rules->lowest_face, 0), rules->low_wins);
}

static void emit_hashes(emitter *to, const all_tables *tables) {
    PRINT(to, "const hr_term_bytes hr_face_term_bytes[] = {\n");
    for (unsigned i = 0; i < HR_MAX_ANY_CARDS; i++) {
        PRINT(to, "{");
        EMIT_MEMBER(to, tables->terms[i].low);
        EMIT_MEMBER(to, tables->terms[i].high);
        PRINT(to, "},\n");
    }
    PRINT(to, "};\nconst hr_tally_tables hr_tally_table = {\n");
    EMIT_MEMBER(to, tables->tally.keys);
    EMIT_MEMBER(to, tables->tally.bits);
    EMIT_MEMBER(to, tables->tally.lower_part);
    EMIT_ROWS(to, tables->tally.upper_part);
    PRINT(to, "};\n");
}

static void emit_hand(emitter *to, const all_tables *tables) {
    PRINT(to, "const struct hr_hand_layout_v1 hr_hand_tables_v1 = {\n");
    EMIT_MEMBER(to, tables->hand.keys);
    EMIT_MEMBER(to, tables->hand.flushes);
    EMIT_MEMBER(to, tables->hand.ranks);
    EMIT_MEMBER(to, tables->hand.rows);
    PRINT(to, "};\nconst uint64_t hr_suit_keys[] = ");
    emit_array(to, tables->suit_keys, HR_FACE_MASKS, sizeof(uint64_t));
    PRINT(to, ";\nconst hr_face_steps hr_steps_by_face = {\n");
    EMIT_MEMBER(to, tables->face_steps.plain);
    EMIT_MEMBER(to, tables->face_steps.suited);
    PRINT(to, "};\n");
}

static void emit_set_bits(emitter *to) {
    PRINT(to, "const uint8_t hr_set_bits[256][8] = {\n");
    for (unsigned byte = 0; byte < 256; byte++) {
        uint8_t positions[8] = {0};
        for (unsigned bits = byte, count = 0; bits != 0; bits &= bits - 1) {
            positions[count++] = (uint8_t)__builtin_ctz(bits);
        }
        EMIT_MEMBER(to, positions);
    }
    PRINT(to, "};\n");
}

/* A table as an array of its own, where a pointer to it belongs. */
static void emit_literal(emitter *to, rank_table table) {
    if (table.count != 0) {
        PRINT(to, "(const hr_rank[%zu])", table.count);
        emit_array(to, table.ranks, table.count, sizeof(hr_rank));
    } else {
        PRINT(to, "NULL");
    }
    PRINT(to, ",\n");
}

static void emit_literals(emitter *to, const rank_table *tables, size_t count) {
    PRINT(to, "{");
    for (size_t i = 0; i < count; i++) {
        emit_literal(to, tables[i]);
    }
    PRINT(to, "}");
}

static void emit_omaha(emitter *to, const all_tables *tables) {
    PRINT(to, "const hr_rank *const hr_omaha_rows[] = ");
    emit_literals(to, tables->omaha_rows, HR_COUNT_OF(tables->omaha_rows));
    PRINT(to, ";\nconst hr_rank *const hr_one_face_rows[] = ");
    emit_literals(to, tables->one_face_rows, HR_COUNT_OF(tables->one_face_rows));
    PRINT(to, ";\nconst hr_rank hr_omaha_lows[%zu] = ", tables->omaha_lows.count);
    emit_array(to, tables->omaha_lows.ranks, tables->omaha_lows.count, sizeof(hr_rank));
    PRINT(to, ";\n");
}

static void emit_partial(emitter *to, const order_tables *order) {
    PRINT(to, "const hr_rank *const hr_partial_ranks[] = ");
    emit_literals(to, order->by_few_faces, HR_COUNT_OF(order->by_few_faces));
    PRINT(to, ";\n");
}

static void emit_wilds(emitter *to, const all_tables *tables) {
    PRINT(to, "const hr_wild_tables hr_wilds[] = {\n");
    for (size_t i = 0; i < HR_COUNT_OF(tables->wilds); i++) {
        const wild_tables *wild = &tables->wilds[i];
        PRINT(to, "{");
        EMIT_MEMBER(to, wild->keys);
        EMIT_MEMBER(to, wild->bits);
        PRINT(to, "{");
        for (size_t size = 0; size < HR_COUNT_OF(wild->by_faces); size++) {
            emit_literals(to, wild->by_faces[size], HR_COUNT_OF(wild->by_faces[size]));
            PRINT(to, ",");
        }
        PRINT(to, "}},\n");
    }
    PRINT(to, "};\nconst hr_rank hr_wild_flushes[%zu] = ", tables->wild_flushes.count);
    emit_array(to, tables->wild_flushes.ranks, tables->wild_flushes.count, sizeof(hr_rank));
    PRINT(to, ";\n");
}

static void emit_split(emitter *to, const hr_suit_split *split) {
    PRINT(to, "{");
    emit_number(to, split->first_index, sizeof split->first_index);
    emit_number(to, split->end_index, sizeof split->end_index);
    EMIT_MEMBER(to, split->scales);
    EMIT_MEMBER(to, split->places);
    EMIT_MEMBER(to, split->in_hole);
    EMIT_MEMBER(to, split->on_board);
    EMIT_MEMBER(to, split->hole_ways);
    EMIT_MEMBER(to, split->shifts);
    PRINT(to, "},");
}

static void emit_index_ranges(emitter *to, const hr_index_range *ranges) {
    PRINT(to, "{");
    for (const hr_index_range *range = ranges; range <= ranges + HR_MAX_BOARD; range++) {
        PRINT(to, "{");
        emit_number(to, range->states, sizeof range->states);
        emit_number(to, range->bucket_shift, sizeof range->bucket_shift);
        EMIT_MEMBER(to, range->splits);
        PRINT(to, "},");
    }
    PRINT(to, "},");
}

static void emit_index(emitter *to, const hr_index_tables *index) {
    PRINT(to, "const hr_index_tables hr_index_table = {\n");
    EMIT_MEMBER(to, index->bits);
    EMIT_MEMBER(to, index->above);
    EMIT_MEMBER(to, index->board_keys);
    EMIT_ROWS(to, index->hole_keys);
    EMIT_ROWS(to, index->terms);
    EMIT_MEMBER(to, index->split_by_key);
    EMIT_ROWS(to, index->late_numbers);
    EMIT_ROWS(to, index->sets);
    EMIT_MEMBER(to, index->cards);
    PRINT(to, "{");
    for (size_t i = 0; i < HR_MOST_SPLITS; i++) {
        emit_split(to, &index->splits[i]);
    }
    PRINT(to, "}, {");
    emit_index_ranges(to, index->ranges[0]);
    emit_index_ranges(to, index->ranges[1]);
    PRINT(to, "}};\n");
}

void emit(const all_tables *tables, FILE *out) {
    emitter to = {.out = out};
    XXH3_64bits_reset(&to.hash);
    PRINT(&to, "/* Written by gen/. Do not edit. */\n#include \"lib/core/tables.h\"\n"
               "#include \"lib/index/tables.h\"\n");
    /* The strings are long, and fill their arrays. Not every compiler knows the last warning. */
    static const char *const quiet[] = {"pragmas", "unknown-warning-option", "overlength-strings",
                                        "unterminated-string-initialization"};
    for (size_t i = 0; i < HR_COUNT_OF(quiet); i++) {
        PRINT(&to, "#pragma GCC diagnostic ignored \"-W%s\"\n", quiet[i]);
    }
    for (unsigned i = 0; i < HR_ORDER_COUNT; i++) {
        emit_order_tables(&to, &tables->orders[i]);
    }
    PRINT(&to, "const hr_card hr_lowest_cards[] = {");
    for (unsigned i = 0; i < HR_ORDER_COUNT; i++) {
        PRINT(&to, "%u, ", hr_make_card(tables->orders[i].rules->lowest_face, 0));
    }
    PRINT(&to, "};\nconst hr_order hr_orders[] = {\n");
    for (unsigned i = 0; i < HR_ORDER_COUNT; i++) {
        emit_order_row(&to, &tables->orders[i]);
    }
    PRINT(&to, "};\n");
    emit_hashes(&to, tables);
    emit_hand(&to, tables);
    emit_set_bits(&to);
    emit_omaha(&to, tables);
    emit_partial(&to, &tables->orders[HR_ORDER_PARTIAL]);
    emit_wilds(&to, tables);
    emit_index(&to, &tables->index);
    PRINT(&to, "const uint64_t hr_tables_fingerprint = 0x%016" PRIx64 "U;\n",
          (uint64_t)XXH3_64bits_digest(&to.hash));
    PRINT(&to, "const size_t hr_tables_bytes = %zu;\n", to.bytes);
}
