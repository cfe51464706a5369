/* hr_board_values: chooses a sweep for each block of vectors. */
#pragma once

#include "lib/board/sweeps/doubles.h"
#include "lib/board/sweeps/eight_vectors.h"
#include "lib/board/sweeps/lists.h"
#include "lib/board/sweeps/one_vector.h"
#include "lib/board/sweeps/tiles.h"

#include <stdlib.h>

/* A holding that comes twice gets all of its weight in its first place. */
HR_INLINE void convert_weights(sweep_shape shape, const hr_board *board, vector_block block,
                               four_doubles offsets, hr_units *converted) {
    const size_t count = board->lists[1].count;
    for (size_t place = 0; place < count; place++) {
        const float *from = block.weights + place * block.stride;
        const four_units units =
            to_units(shape.width == 1 ? (four_floats){*from} : load_four_floats(from), offsets);
        store_lanes(shape, converted, place, (lanes){units[0], units});
    }
    store_lanes(shape, converted, count, (lanes){0});
    for (size_t i = 0; i < board->repeat_count; i++) {
        const uint32_t *places = board->repeats[i];
        store_lanes(
            shape, converted, places[1],
            plus(load_lanes(shape, converted, places[0]), load_lanes(shape, converted, places[1])));
        store_lanes(shape, converted, places[0], (lanes){0});
    }
}

HR_INLINE bool values_by_lists(sweep_shape shape, const hr_board *board, vector_block block,
                               hr_units *scratch) {
    eight_floats sums;
    if (!add_up(board, shape.width, block, &sums)) {
        return false;
    }
    const sweep_output output = {.floats = block.values,
                                 .stride = block.stride,
                                 .offsets = choose_offsets(bound_sums(sums))};
    convert_weights(shape, board, block, output.offsets, scratch);
    sweep_lists(shape, &board->pair, scratch, scratch + (board->lists[1].count + 1) * shape.width,
                &output);
    return true;
}

/* Each is compiled for its own constants. False for a bad weight. */
typedef bool block_function(const hr_board *board, const vector_block *block, void *scratch);

static bool four_cards_by_4(const hr_board *board, const vector_block *block, void *scratch) {
    return values_by_lists((sweep_shape){4, 4, true}, board, *block, scratch);
}

static bool four_cards_by_1(const hr_board *board, const vector_block *block, void *scratch) {
    return values_by_lists((sweep_shape){4, 1, true}, board, *block, scratch);
}

static bool two_cards_with_repeats(const hr_board *board, const vector_block *block,
                                   void *scratch) {
    return values_by_lists((sweep_shape){2, 1, true}, board, *block, scratch);
}

static bool two_cards_by_8(const hr_board *board, const vector_block *block, void *scratch) {
    return values_by_vectors(board, 8, *block, scratch);
}

static bool two_cards_by_4(const hr_board *board, const vector_block *block, void *scratch) {
    return values_by_vectors(board, 4, *block, scratch);
}

static bool two_cards_by_1(const hr_board *board, const vector_block *block, void *scratch) {
    (void)scratch;
    return block->stride == 1
               ? values_by_tiles(board, (vector_block){block->weights, 1, block->values})
               : values_by_tiles(board, *block);
}

typedef struct {
    size_t width;
    block_function *run;
} block_method;

static block_method choose_method(const hr_board *board, size_t vectors) {
    if (board->pair.hand_size == 4) {
        return vectors >= 4 ? (block_method){4, four_cards_by_4}
                            : (block_method){1, four_cards_by_1};
    }
    if (board->repeat_count > 0) {
        return (block_method){1, two_cards_with_repeats};
    }
    return vectors >= 8   ? (block_method){8, two_cards_by_8}
           : vectors >= 4 ? (block_method){4, two_cards_by_4}
                          : (block_method){1, two_cards_by_1};
}

HR_INLINE float *from_vector(float *values, size_t first) {
    return values != NULL ? values + first : NULL;
}

/* The last block of vectors ends at the last, and may overlap the one before. */
static hr_status find_values(const hr_board *board, const float *weights, size_t vectors,
                             hr_float_values values) {
    const block_method method = choose_method(board, vectors);
    char *memory = NULL;
    void *scratch = NULL;
    if (method.run != two_cards_by_1) {
        const size_t places = board->lists[1].count + 1 +
                              hr_list_scratch(board->pair.hand_size, board->lists[0].count);
        memory = malloc(places * (method.width > 1 ? sizeof(four_units) : sizeof(hr_units)) +
                        sizeof(four_units));
        if (memory == NULL) {
            return HR_ERROR_RESOURCES;
        }
        /* Aligned, so that no vector lies across two cache lines. */
        scratch = memory + -(uintptr_t)memory % sizeof(four_units);
    }
    bool is_valid = true;
    for (size_t done = 0; is_valid && done < vectors; done += method.width) {
        const size_t first = done + method.width <= vectors ? done : vectors - method.width;
        const vector_block block = {weights != NULL ? weights + first : NULL,
                                    vectors,
                                    {from_vector(values.wins, first),
                                     from_vector(values.ties, first),
                                     from_vector(values.totals, first)}};
        is_valid = method.run(board, &block, scratch);
    }
    free(memory);
    return is_valid ? HR_OK : HR_ERROR_ARGUMENT;
}

#define SWEEPER                                                                                    \
    { add_tiles, add_lists, find_values, are_weights, convert_doubles, divide }
