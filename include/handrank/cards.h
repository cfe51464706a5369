/* Parsing, formatting, checking and dealing cards. */
#ifndef HANDRANK_CARDS_H
#define HANDRANK_CARDS_H

#include <handrank/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Parses the cards in `length` bytes of UTF-8. It accepts the same spellings as the command line:
 * "As Kd", "AsKd", "10h", "SA", "As-Kd", "ace of spades", suit symbols, commas, quotes and
 * brackets. Stores the cards in the order written, and their number in `*count`.
 *
 * More than `capacity` cards give HR_ERROR_COUNT. A label such as "White:" gives HR_ERROR_SYNTAX,
 * because a flat list cannot say whose cards are whose. Duplicate cards are not detected here. */
HR_API hr_status hr_parse_cards(const char *text, size_t length, hr_card *cards, size_t capacity,
                                size_t *count, hr_error *error);

/* Parses lines of `cards_per_row` cards (1 to 52) into at most `capacity` rows, in the layout that
 * the batch functions take. Each line is parsed as by hr_parse_cards, but much faster if the lines
 * have the same layout. Empty lines and # comments give no row.
 *
 * Lines end in LF, CRLF, CR or CR CR LF. The last line needs no line end, so never pass part of a
 * line. Stores the number of `rows` written, and of `lines` and `bytes` consumed. There are three
 * outcomes:
 * - HR_OK, and `*bytes` equals `length`: all the text was parsed.
 * - HR_OK, and `*bytes` is less: the output is full. Call again from `text + *bytes`.
 * - An error: line number `*lines + 1`, which starts at `text + *bytes`, is bad. The error's column
 *   counts from the start of that line. The rows before it are stored. */
HR_API hr_status hr_parse_lines(const char *text, size_t length, size_t cards_per_row,
                                hr_card *cards, size_t capacity, size_t *rows, size_t *lines,
                                size_t *bytes, hr_error *error);

/* Writes text such as "AsKd", with "??" for a number that is not a card. Like snprintf, it
 * truncates the text to fit `size`, ends it with a NUL, and returns the untruncated length. */
HR_API size_t hr_format_cards(const hr_card *cards, size_t count, char *text, size_t size);

/* Like hr_parse_cards and hr_format_cards, but for a game's own deck, which may have jokers ("Jk"
 * or "Joker"). The first joker in the text is HR_JOKER and the second HR_JOKER + 1. A joker beyond
 * those in the deck is HR_JOKER again, so the hand has a duplicate card. */
HR_API hr_status hr_parse_game_cards(hr_game game, const char *text, size_t length, hr_card *cards,
                                     size_t capacity, size_t *count, hr_error *error);
HR_API size_t hr_format_game_cards(hr_game game, const hr_card *cards, size_t count, char *text,
                                   size_t size);

/* Validates a hand. Use it to find out why a hand got rank 0. `board_count` is 0 in a game without
 * a board. */
HR_API hr_status hr_check_hand(hr_game game, const hr_card *hand, size_t hand_count,
                               const hr_card *board, size_t board_count, hr_error *error);

/* Writes `deals` rows of `cards_per_deal` cards, each dealt uniformly from a fresh deck. A seed
 * defines a sequence of rows, and the output starts at row `first` of it, so workers can each
 * generate their own part. A seed gives the same cards on every platform and in every release. The
 * sequence is predictable, so do not use it in games for money. */
HR_API hr_status hr_deal(hr_game game, uint64_t seed, uint64_t first, size_t cards_per_deal,
                         size_t deals, hr_card *cards, hr_error *error);

#ifdef __cplusplus
}
#endif

#endif
