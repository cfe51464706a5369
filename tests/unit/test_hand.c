/* What handrank/hand.h and masks make of bad hands. test_exhaustive.c has all the good ones. */
#include "support.h"

#include "check/reference/reference.h"
#include "lib/core/combinations.h"
#include "lib/core/random.h"
#include "lib/kernel/scalar.h"

static hr_hand hand_of(const char *text) {
    const card_list list = cards_of(text);
    return hr_hand_with(hr_hand_empty(), list.at, list.count);
}

static uint64_t mask_of(const hr_card *cards, size_t count) {
    uint64_t mask = 0;
    for (size_t i = 0; i < count; i++) {
        mask |= UINT64_C(1) << (16 * (cards[i] % 4) + cards[i] / 4);
    }
    return mask;
}

TEST(a_board_serves_several_hands) {
    const hr_hand board = hand_of("Qs Js Ts 2d 2c");
    assert_int_equal(hr_hand_rank(hr_hand_join(board, hand_of("As Ks"))), 1);
    assert_int_equal(hr_hand_rank_unchecked(hr_hand_join(hand_of("2h 2s"), board)),
                     rank_of(HR_GAME_HIGH, "2c 2d 2h 2s Qs"));
    assert_int_equal(hr_hand_rank(hr_hand_join(board, (hr_hand){0})), hr_hand_rank(board));
    assert_int_equal(hr_hand_rank(hr_hand_join(board, hand_of("As Qs"))), 0);
}

TEST(no_hand_of_under_five_cards_has_a_rank) {
    size_t ranked = hr_hand_rank(hr_hand_empty()) + hr_eval_mask(HR_GAME_HIGH, 0);
    for (size_t count = 1; count < 5; count++) {
        hr_card cards[HR_DECK];
        hr_first_combination(cards, count, 0);
        do {
            ranked += hr_hand_rank(hr_hand_with(hr_hand_empty(), cards, count));
            ranked += hr_eval_mask(HR_GAME_HIGH, mask_of(cards, count));
        } while (hr_next_combination(cards, count, HR_DECK));
    }
    assert_int_equal(ranked, 0);
}

TEST(every_byte_at_every_position_is_checked_however_the_hand_is_joined) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        const size_t count = 5 + seed % 3;
        for (size_t change = 0; change < count * 256; change++) {
            hr_card cards[7];
            assert_int_equal(hr_deal(HR_GAME_HIGH, seed, 0, count, 1, cards, NULL), HR_OK);
            cards[change / 256] = (hr_card)change;
            const hr_rank expected = reference_rank(HR_GAME_HIGH, HR_SIDE_HIGH, cards, count, 0);
            for (size_t cut = 0; cut <= count; cut++) {
                const hr_hand front = hr_hand_with(hr_hand_empty(), cards, cut);
                const hr_hand back = hr_hand_with(hr_hand_empty(), cards + cut, count - cut);
                assert_int_equal(hr_hand_rank(hr_hand_join(front, back)), expected);
            }
        }
    }
}

/* hr_has_repeat sees only suits and how often each card comes, so this tries all of those: each
 * card is the one before it again, or a new one of any suit. */
static void check_repeats(hr_card *cards, size_t count, size_t different, unsigned first_face) {
    if (count >= 5) {
        assert_int_equal(hr_rank_high(cards, count) == 0, different < count);
    }
    if (count > 0 && count < 7) {
        cards[count] = cards[count - 1];
        check_repeats(cards, count + 1, different, first_face);
    }
    for (unsigned suit = 0; count < 7 && suit < HR_SUITS; suit++) {
        cards[count] = hr_make_card((first_face + (unsigned)different) % HR_FACES, suit);
        check_repeats(cards, count + 1, different + 1, first_face);
    }
}

TEST(the_checksum_finds_every_pattern_of_repeats) {
    for (unsigned face = 0; face < HR_FACES; face++) {
        check_repeats((hr_card[7]){0}, 0, 0, face);
    }
}

/* The numbers never repeat, also not modulo 64, so only their count can give them away. */
TEST(no_mixture_of_too_many_cards_and_non_cards_has_a_rank) {
    hr_random random = hr_random_stream(1, 0);
    for (uint32_t round = 0; round < 13000; round++) {
        const uint32_t first = hr_random_below(&random, 64);
        const uint32_t step = 2 * hr_random_below(&random, 32) + 1;
        hr_hand hand = hr_hand_empty();
        bool all_cards = true;
        for (uint32_t count = 1; count <= 64; count++) {
            const bool is_large = hr_random_below(&random, 64) < round % 65;
            const hr_card number = (hr_card)((first + count * step) % 64 + (is_large ? 128 : 0));
            hand = hr_hand_add(hand, number);
            all_cards &= number < HR_DECK;
            assert_int_equal(hr_hand_rank(hand) != 0, all_cards && count >= 5 && count <= 7);
        }
    }
}

TEST(a_repeat_is_remembered_when_every_sum_has_wrapped_round) {
    hr_hand doubled = hand_of("2c");
    for (int i = 0; i < 70; i++) {
        doubled = hr_hand_join(doubled, doubled);
        assert_int_equal(hr_hand_rank(hr_hand_join(doubled, hand_of("As Ks Qs Js Ts"))), 0);
    }
    hr_hand hand = hand_of("As Ks Qs Js Ts");
    for (int i = 0; i < 70000; i++) {
        hand = hr_hand_add(hand, 51);
        assert_int_equal(hr_hand_rank(hand), 0);
    }
}

/* Compiled programs hold this arithmetic and these offsets. If this fails, mend the tables. */
static hr_rank rank_as_compiled_in(const hr_card *cards) {
    const char *tables = (const char *)&hr_hand_tables_v1;
    uint64_t key = 0;
    unsigned suited[HR_SUITS] = {0};
    for (size_t i = 0; i < 7; i++) {
        key += ((const uint64_t *)tables)[cards[i]];
        suited[cards[i] % 4] |= 1U << cards[i] / 4 * 4 % 13;
    }
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        if (key >> (45 + 6 * suit) & 1) {
            return ((const hr_rank *)(tables + 2048))[suited[suit]];
        }
    }
    const uint32_t place =
        ((const uint32_t *)(tables + 313344))[key >> 16 & 0xFFFF] + (uint32_t)key;
    return (key >> 33 & 127) != 0 ? 0 : ((const hr_rank *)(tables + 18432))[place];
}

TEST(the_first_layout_stays_as_it_is) {
    assert_int_equal(sizeof hr_hand_tables_v1, 575488);
    assert_int_equal(sizeof(hr_hand), 24);
    for (uint64_t i = 0; i < 5000; i++) {
        hr_card cards[7];
        assert_int_equal(hr_deal(HR_GAME_HIGH, 6, i, 7, 1, cards, NULL), HR_OK);
        assert_int_equal(rank_as_compiled_in(cards),
                         reference_rank(HR_GAME_HIGH, HR_SIDE_HIGH, cards, 7, 0));
    }
}

TEST(no_key_leads_outside_the_tables) {
    for (uint32_t row = 0; row < HR_COUNT_OF(hr_hand_tables_v1.rows); row++) {
        assert_in_range(hr_hand_tables_v1.rows[row] + (row << 16), 0,
                        HR_COUNT_OF(hr_hand_tables_v1.ranks) - 0x10000);
    }
    assert_in_range(hr_tables_bytes, sizeof hr_hand_tables_v1, 6000000);
}

TEST(masks_rank_as_their_cards_do_in_every_game_and_at_every_size) {
    enum { HANDS = 4500 };
    static uint64_t masks[HANDS];
    static hr_rank expected[HANDS];
    static hr_rank got[HANDS];
    for (hr_game game = 0; game <= (hr_game)HR_GAME_COUNT; game++) {
        const bool has_masks = hr_rules_of(game) != NULL &&
                               hr_games[game].play != HR_PLAY_TWO_AND_THREE &&
                               game != HR_GAME_BADUGI;
        for (size_t i = 0; i < HANDS; i++) {
            const size_t count = i % 4 != 0 ? 5 + i % 3 : 1 + i / 4 % HR_DECK;
            const hr_game deck = i % 5 == 0 && count <= 36 ? HR_GAME_SHORT_DECK : HR_GAME_HIGH;
            hr_card cards[HR_DECK];
            assert_int_equal(hr_deal(deck, 2, i, count, 1, cards, NULL), HR_OK);
            masks[i] = mask_of(cards, count);
            expected[i] = has_masks ? hr_eval(game, cards, count) : 0;
            assert_int_equal(hr_eval_mask(game, masks[i]), expected[i]);
            const hr_card stray = (hr_card)(HR_JOKER + i % 12);
            if (!has_masks || stray >= hr_deck_end(&hr_games[game])) {
                assert_int_equal(hr_eval_mask(game, masks[i] | hr_tally_bit(stray)), 0);
            }
        }
        assert_int_equal(hr_eval_masks(game, masks, HANDS, got), hr_count_invalid(expected, HANDS));
        assert_memory_equal(got, expected, sizeof got);
    }
}

TEST(masks_take_null_pointers) {
    const uint64_t masks[] = {0x1F00, 0x1F};
    hr_rank ranks[] = {9, 9};
    assert_int_equal(hr_eval_mask(HR_GAME_HIGH, masks[0]), 1);
    assert_int_equal(hr_eval_masks(HR_GAME_HIGH, masks, 2, NULL), 2);
    assert_int_equal(hr_eval_masks(HR_GAME_HIGH, NULL, 2, ranks), 2);
    assert_int_equal(ranks[0] | ranks[1], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_serves_several_hands),
        cmocka_unit_test(no_hand_of_under_five_cards_has_a_rank),
        cmocka_unit_test(every_byte_at_every_position_is_checked_however_the_hand_is_joined),
        cmocka_unit_test(the_checksum_finds_every_pattern_of_repeats),
        cmocka_unit_test(no_mixture_of_too_many_cards_and_non_cards_has_a_rank),
        cmocka_unit_test(a_repeat_is_remembered_when_every_sum_has_wrapped_round),
        cmocka_unit_test(the_first_layout_stays_as_it_is),
        cmocka_unit_test(no_key_leads_outside_the_tables),
        cmocka_unit_test(masks_rank_as_their_cards_do_in_every_game_and_at_every_size),
        cmocka_unit_test(masks_take_null_pointers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
