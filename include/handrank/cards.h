/* Cards to and from text, and dealing. */
#ifndef HANDRANK_CARDS_H
#define HANDRANK_CARDS_H

#include <handrank/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Reads the cards in `length` bytes of UTF-8, in any spelling that the command line takes:
 * "As Kd", "AsKd", "10h", "SA", "As-Kd", "ace of spades", suit symbols, commas, quotes, brackets.
 * Stores them in the order written and their number in `*count`. More than `capacity` is
 * HR_ERROR_COUNT. A label such as "White:" is HR_ERROR_SYNTAX, since a flat list cannot honour it.
 * Repeats are not checked here. */
HR_API hr_status hr_parse_cards(const char *text, size_t length, hr_card *cards, size_t capacity,
                                size_t *count, hr_error *error);

/* Reads lines of `cards_per_row` cards, 1 to 52, into at most `capacity` rows, as the batch calls
 * take them. Each line is read as by hr_parse_cards, but lines that are laid out alike go on the
 * vector kernel. Lines end in LF, CRLF, CR or CR CR LF, and the last need not end, so pass whole
 * lines only. Those that are empty or only a # comment give no row. Stores how many `rows` it
 * wrote, and how many `lines` and `bytes` it got through. It stops in one of three ways:
 *   HR_OK, and `*bytes` is `length`: all was read;
 *   HR_OK otherwise: the rows are full, so call again from `text + *bytes`;
 *   an error: the line at `text + *bytes`, number `*lines + 1`, is bad, and the error's column
 *   counts from its start. The rows before it are stored. */
HR_API hr_status hr_parse_lines(const char *text, size_t length, size_t cards_per_row,
                                hr_card *cards, size_t capacity, size_t *rows, size_t *lines,
                                size_t *bytes, hr_error *error);

/* Writes "AsKd", with "??" for a number that is no card. As with snprintf, the text is cut to fit
 * `size` and ends in a NUL, and the result is its whole length. */
HR_API size_t hr_format_cards(const hr_card *cards, size_t count, char *text, size_t size);

/* hr_parse_cards and hr_format_cards for a game's deck, which may have jokers: "Jk" or "Joker".
 * They are numbered in the order written, and one too many repeats the first. */
HR_API hr_status hr_parse_game_cards(hr_game game, const char *text, size_t length, hr_card *cards,
                                     size_t capacity, size_t *count, hr_error *error);
HR_API size_t hr_format_game_cards(hr_game game, const hr_card *cards, size_t count, char *text,
                                   size_t size);

/* Checks a hand and says what is wrong with it, where ranking it only gives 0. `board_count` is 0
 * in a game without a board. */
HR_API hr_status hr_check_hand(hr_game game, const hr_card *hand, size_t hand_count,
                               const hr_card *board, size_t board_count, hr_error *error);

/* Writes `deals` rows of `cards_per_deal` cards, each dealt uniformly from a fresh deck. They are
 * rows `first` onwards of the seed's sequence, so workers can each make a part of it. A seed gives
 * the same cards on every platform and in every release. Not for play where money is at stake:
 * the sequence can be predicted. */
HR_API hr_status hr_deal(hr_game game, uint64_t seed, uint64_t first, size_t cards_per_deal,
                         size_t deals, hr_card *cards, hr_error *error);

#ifdef __cplusplus
}
#endif

#endif
