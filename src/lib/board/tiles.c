#include "lib/board/tiles.h"

#include "lib/core/tally.h"
#include "lib/kernel/board_view.h"

enum { ALL_CELLS = 0xFFFF, FIRST_COLUMN = 0x1111, FIRST_ROW = 0xF, BELOW_DIAGONAL = 0x7310 };

typedef struct {
    size_t count;
    hr_tile tiles[HR_MOST_TILES];
    hr_rank ranks[HR_MOST_TILES];
} tile_list;

HR_INLINE hr_rank rank_at(const hr_rank_bytes *bytes, unsigned lower, unsigned higher) {
    const unsigned index = hr_pair_index(lower, higher);
    return (hr_rank)(bytes->high[index] << 8 | bytes->low[index]);
}

/* An empty tile is overwritten by the next. */
HR_INLINE size_t add_tile(tile_list *list, size_t count, hr_tile square, unsigned cells,
                          hr_rank rank) {
    square.cells &= cells;
    list->tiles[count] = square;
    list->ranks[count] = rank;
    return count + (square.cells != 0);
}

/* In the flush's suit are: neither card, the lower, the higher, or both. A part joins the one
 * before it if it has the same rank. */
HR_INLINE size_t split_by_flushes(const hr_board_view *view, hr_tile square, hr_rank plain,
                                  tile_list *list, size_t count) {
    const unsigned lower = hr_face(square.lower) + 1;
    const unsigned higher = hr_face(square.higher) + 1;
    const unsigned column = FIRST_COLUMN << view->flush_suit;
    const unsigned row = FIRST_ROW << HR_SUITS * view->flush_suit;
    const unsigned parts[] = {~(row | column), column & ~row, row & ~column, row & column};
    const hr_rank flushes[] = {rank_at(&view->flush, 0, 0), rank_at(&view->flush, 0, lower),
                               rank_at(&view->flush, 0, higher),
                               rank_at(&view->flush, lower, higher)};
    unsigned cells = parts[0];
    hr_rank rank = flushes[0] < plain ? flushes[0] : plain;
    HR_UNROLL
    for (size_t i = 1; i < HR_COUNT_OF(parts); i++) {
        const hr_rank next = flushes[i] < plain ? flushes[i] : plain;
        if (next != rank) {
            count = add_tile(list, count, square, cells, rank);
            cells = 0;
            rank = next;
        }
        cells |= parts[i];
    }
    return add_tile(list, count, square, cells, rank);
}

static void list_tiles(const hr_board_view *view, const hr_squares *wanted, tile_list *list) {
    unsigned columns[HR_FACES];
    size_t count = 0;
    for (unsigned higher = 0; higher < HR_FACES; higher++) {
        const unsigned suits = ~view->unavailable[higher] & FIRST_ROW;
        const unsigned rows =
            ((suits | suits << 3 | suits << 6 | suits << 9) & FIRST_COLUMN) * FIRST_ROW;
        columns[higher] = suits * FIRST_COLUMN;
        for (unsigned lower = 0; lower <= higher; lower++) {
            const unsigned cells =
                rows & columns[lower] & (lower == higher ? BELOW_DIAGONAL : ALL_CELLS) &
                (wanted != NULL ? wanted->cells[hr_pair_index(lower, higher)] : ALL_CELLS);
            const hr_tile square = {(uint16_t)(2 * higher * (4 * higher - 1) + 4 * lower),
                                    (uint16_t)cells, hr_make_card(lower, 0),
                                    hr_make_card(higher, 0)};
            const hr_rank plain = rank_at(&view->plain, lower, higher);
            count = view->flush_possible ? split_by_flushes(view, square, plain, list, count)
                                         : add_tile(list, count, square, ALL_CELLS, plain);
        }
    }
    list->count = count;
}

void hr_find_tiles(hr_game game, const hr_card *board, size_t board_count, const hr_squares *wanted,
                   hr_tiles *tiles) {
    hr_scoring scoring;
    hr_board_view view;
    tile_list list;
    hr_make_scoring(game, HR_SIDE_HIGH, 2, board_count, &scoring);
    hr_view_board(&scoring, board, &view);
    list_tiles(&view, wanted, &list);

    hr_levels levels;
    uint32_t order[HR_MOST_TILES];
    hr_find_levels(list.ranks, list.count, &levels);
    hr_sort_by_level(&levels, list.ranks, list.count, order, tiles->starts);
    tiles->levels = levels.count;
    for (size_t i = 0; i < list.count; i++) {
        tiles->at[i] = list.tiles[order[i]];
    }
}
