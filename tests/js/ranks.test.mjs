import assert from "node:assert/strict";
import { test } from "node:test";
import {
  category,
  compare,
  describe,
  formatCards,
  NO_LOW,
  parseCards,
  rank,
  rankMany,
} from "handrank";
import * as holdem from "handrank/holdem";
import { assertRefused, deal, native, spell } from "./support.mjs";

// Each game with a size of row, and its deck if that is not the usual one.
const GAMES = {
  high: [7],
  contest: [5],
  holdem: [6],
  omaha: [9],
  omaha8: [11],
  stud8: [7],
  razz: [7],
  "2-7": [5],
  "short-deck": [7, 16],
  "short-deck-trips": [6, 16],
  badugi: [4],
  joker: [7, 0, 54],
  bug: [5, 0, 53],
  "deuces-wild": [6],
  "ace-to-six": [5],
  partial: [3],
};

test("every game is listed here", () => {
  assertRefused(
    () => rank("As", { game: "?" }),
    "game",
    0,
    RegExp(`${Object.keys(GAMES).join(", ")}$`),
  );
});

for (const [game, [size, lowest, end]] of Object.entries(GAMES)) {
  test(`${game} ranks and reads as the native program does`, () => {
    const hands = deal(5000, size, lowest, end); // more than one batch of the module's
    const texts = hands.map((hand) => hand.map(spell));
    const expected = native(
      ["rank", `--game=${game}`, "--format=jsonl", "--explain"],
      texts.map((cards) => `${cards.join(" ")}\n`).join(""),
    ).map((line) => JSON.parse(line));
    const ranks = expected.map((record) => record.rank);
    const rows = Uint8Array.from(hands.flat());
    assert.deepEqual([...rankMany(rows, size, { game })], ranks);
    assert.deepEqual(
      hands.map((hand) => rank(hand, { game })),
      ranks,
    );
    assert.deepEqual(
      texts.map((cards) => rank(cards, { game })),
      ranks,
    );
    assert.deepEqual(
      ranks.map((each) => describe(each, { game })),
      expected.map((record) => record.description),
    );
    if (game.endsWith("8")) {
      const lows = expected.map((record) => record.low_rank ?? NO_LOW);
      assert.deepEqual([...rankMany(rows, size, { game, low: true })], lows);
      assert.deepEqual(
        hands.map((hand) => rank(hand, { game, low: true })),
        lows,
      );
    }
  });
}

test("all five-card hands fall into the known numbers of each category", () => {
  const hands = new Array(7463).fill(0);
  for (let a = 0; a < 52; a++)
    for (let b = 0; b < a; b++)
      for (let c = 0; c < b; c++)
        for (let d = 0; d < c; d++)
          for (let e = 0; e < d; e++) hands[holdem.rank([a, b, c, d, e])]++;
  const counts = {};
  for (let each = 1; each <= 7462; each++) {
    assert.equal(holdem.category(each), category(each));
    counts[category(each)] = (counts[category(each)] ?? 0) + hands[each];
  }
  assert.deepEqual(
    Object.values(counts),
    [40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540],
  );
});

for (const [name, rankOne] of [
  ["handrank", rank],
  ["handrank/holdem", holdem.rank],
]) {
  test(`${name}: the fast paths agree with the tokenizer`, () => {
    for (const hand of [5, 6, 7].flatMap((size) => deal(1000, size))) {
      const cards = hand.map(spell);
      const expected = rank(cards.join(", ").toLowerCase(), {});
      const mixed = hand.map((card, at) => (at % 2 ? spell(card).replace("T", "10") : card));
      for (const given of [
        hand,
        Uint8Array.from(hand),
        cards,
        cards.join(""),
        cards.join(" "),
        mixed,
      ]) {
        assert.equal(rankOne(given), expected);
      }
      assert.equal(rankOne(cards.slice(0, 2), { board: hand.slice(2) }), expected);
    }
  });

  test(`${name}: bad input is refused, with its place`, () => {
    assertRefused(() => rankOne("A♠ K♠ Xs Js Ts"), "hand", 7, /'Xs' is not a card/);
    assertRefused(() => rankOne("As Ks Qs As 2c"), "hand", 10, /As appears twice/);
    assertRefused(() => rankOne("AsKs", { board: "2c3dKs" }), "board", 5, /Ks appears twice/);
    assertRefused(() => rankOne(["As", "Ks", "Qs", "Js", "1s"]), "hand[4]", 1, /not a card/);
    assertRefused(() => rankOne([1, 2, 3, 2, 5]), "hand[3]", 0, /twice/);
    for (const bad of [52, 255, 256, 261, -1, 0.5, Number.NaN, null, undefined, 7n, [7]]) {
      assertRefused(() => rankOne([1, 2, 3, 4, 6, bad]), "hand[5]", 0, /not a card/);
    }
    assertRefused(() => rankOne("AsKs"), "hand", 0, /5 to 7 cards/);
    assertRefused(() => rankOne([1, 2, 3, 4, 5, 6, 7, 8]), "hand", 0, /5 to 7 cards/);
    assertRefused(() => rankOne("AsKsQs", { board: "2c3c4c" }), "hand", 0, /holdem takes/);
    assertRefused(() => rankOne("As".repeat(55)), "hand", 109, /more than 54/);
    assertRefused(() => rankOne(" ".repeat(1 << 17)), "hand", 0, /64 KiB/);
    for (const bad of [null, undefined, 7, {}])
      assertRefused(() => rankOne(bad), "hand", 0, /must be/);
    assertRefused(() => rankOne("AsKsQsJsTs", "razz"), "options", 0, /must be an object/);
    assertRefused(() => rankOne("AsKsQsJsTs", { gmae: "razz" }), "options", 0, /'gmae'/);
    assert.equal(rankOne("AsKsQsJsTs"), 1);
  });
}

test("rankMany names a bad row, or marks it", () => {
  const rows = Uint8Array.from(deal(5000, 7).flat());
  rows[4500 * 7] = rows[4500 * 7 + 1];
  assertRefused(() => rankMany(rows, 7), "row 4500", 0, /twice/);
  const marked = rankMany(rows, 7, { onError: "mark" });
  assert.deepEqual([marked.indexOf(0), marked.lastIndexOf(0)], [4500, 4500]);
  assertRefused(() => rankMany(rows, 4), "row 0", 0, /5 to 7 cards/);
  assertRefused(() => rankMany(rows, 6), "cards", 0, /not rows of 6/);
  assertRefused(() => rankMany(rows, 0), "cardsPerHand", 0, /from 1 to 11/);
  assertRefused(() => rankMany(Uint16Array.of(256, 1, 2, 3, 4), 5), "cards", 0, /Uint8Array/);
  assert.equal(rankMany(new Uint8Array(), 7).length, 0);
  const flop = rankMany(parseCards("AsAhKsKh Ad2c7h"), 7, { game: "omaha", boardSize: 3 });
  assert.equal(category(flop[0]), "three of a kind");
});

test("compare, describe and the cards' text", () => {
  const board = "2c3d4hKs9d";
  assert.equal(compare("Ah5s", "KdKc", { board }), "black");
  assert.equal(compare("KdKc", "Ah5s", { board }), "white");
  assert.equal(compare("Ah5s", "As5h", { board }), "tie");
  assertRefused(() => compare("Ah5s", "KdKs", { board }), "board", 7, /twice/);
  assertRefused(
    () => compare("As2s3s4s5s", "Ah2h3h4h6h", { game: "stud8" }),
    "low",
    0,
    /two winners/,
  );
  assertRefused(() => rank("As2s3s4s5s", { low: true }), "low", 0, /hi-lo/);
  assert.equal(describe("KsKdQsQd2c", { game: "stud8", low: true }), "no low");
  assertRefused(() => describe(7463), "rank", 0, /1 to 7462/);
  assertRefused(() => holdem.category(0), "rank", 0, /1 to 7462/);
  assert.equal(formatCards(parseCards("ace of spades, 10h")), "AsTh");
  assertRefused(() => formatCards([0, 52]), "cards[1]", 0, /not a card/);
});
