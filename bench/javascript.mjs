// Times the npm package under node, and beside it thlorenz/phe if a checkout of that is named.
// Usage: node bench/javascript.mjs [FOLDER_OF_PHE], after scripts/build-js.

import { createRequire } from "node:module";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as holdem from "../build-js/compiled/js/holdem.js";
import { formatCards, rank, rankMany } from "../build-js/compiled/js/index.js";

const HANDS = 100_000;
const PASSES = 5;
const ROUNDS = 9;
const phe = process.argv[2] && createRequire(import.meta.url)(resolve(process.argv[2], "phe.js"));

function deal(size) {
  const deck = Array.from({ length: 52 }, (_, card) => card);
  let state = 1;
  return Array.from({ length: HANDS }, () => {
    for (let at = 0; at < size; at++) {
      state = (state * 48271) % 2147483647;
      const other = at + (state % (52 - at));
      [deck[at], deck[other]] = [deck[other], deck[at]];
    }
    return deck.slice(0, size);
  });
}

/** Each contender gets a loop of its own, so that no call site sees two of them. */
function loop(evaluate, hands) {
  const body =
    "for (let i = 0; i < hands.length; i++) ranks[i] = evaluate(hands[i]); return ranks;";
  return new Function("evaluate", "hands", "ranks", `return () => { ${body} } // ${Math.random()}`)(
    evaluate,
    hands,
    new Uint16Array(HANDS),
  );
}

function contenders(size) {
  const numbers = deal(size);
  const lists = numbers.map((hand) => formatCards(hand).match(/../g));
  const texts = lists.map((list) => list.join(" "));
  const rows = Uint8Array.from(numbers.flat());
  const codes = phe && lists.map((list) => phe.cardCodes(list));
  const pheOnNumbers = phe && loop(phe.evaluateCardCodes, codes);
  return [
    ["rank, numbers", loop(rank, numbers), pheOnNumbers],
    ["rank, an array of strings", loop(rank, lists), phe && loop(phe.evaluateCards, lists)],
    ["rank, one string", loop(rank, texts), phe && loop(phe.evaluateBoard, texts)],
    ["holdem's rank, numbers", loop(holdem.rank, numbers), pheOnNumbers],
    ["rankMany", () => rankMany(rows, size), pheOnNumbers],
  ];
}

/** Processor time in nanoseconds a hand: the least of several rounds, taken in turns. */
function time(runs) {
  const least = runs.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    const answers = runs.map((run, at) => {
      const start = process.cpuUsage();
      for (let pass = 1; pass < PASSES; pass++) run();
      const ranks = run();
      const { user, system } = process.cpuUsage(start);
      least[at] = Math.min(least[at], ((user + system) * 1000) / (HANDS * PASSES));
      return ranks;
    });
    if (!isDeepStrictEqual(answers[0], answers.at(-1)))
      throw new Error("the contenders' ranks differ");
  }
  return least;
}

console.log("| Cards | Call | ns a hand | phe | Times as fast |\n|---|---|---|---|---|");
for (const size of [7, 5]) {
  for (const [name, ...runs] of contenders(size)) {
    const [ours, theirs] = time(runs.filter(Boolean));
    const figures = [ours, theirs, theirs / ours].map((figure) =>
      figure ? figure.toFixed(1) : "",
    );
    console.log(`| ${size} | ${name} | ${figures.join(" | ")} |`);
  }
}
