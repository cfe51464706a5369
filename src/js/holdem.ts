// handrank/holdem: only the ranks of `high` and their categories, in a small download.

import {
  type Cards,
  cardPasser,
  HIGH,
  HOLDEM,
  isNumberHand,
  packFirstFour,
  packRest,
} from "./cards.js";
import { checkOptions, HandrankError } from "./error.js";
import { instantiate, loadModule } from "./wasm.js";

export { type Cards, HandrankError };

const wasm = instantiate(await loadModule(new URL("./holdem.wasm", import.meta.url)));
const { put, whyInvalid } = cardPasser(wasm);
const { rankPacked, rankStored } = wasm;

const OPTIONS = ["board"];

export interface RankOptions {
  board?: Cards | undefined;
}

/** Five to seven cards, or two and a board. 1 is the best rank, and 7462 the worst. */
export function rank(hand: Cards, options?: RankOptions): number {
  if (options !== undefined || !isNumberHand(hand)) return rankAny(hand, options);
  return rankPacked(packFirstFour(hand), packRest(hand), hand.length) || rankAny(hand, options);
}

function rankAny(hand: Cards, options: RankOptions | undefined): number {
  if (options !== undefined) checkOptions(options, OPTIONS);
  const board = options?.board;
  const handSize = put(hand, 0, HIGH, "hand");
  const boardSize = board === undefined ? 0 : put(board, handSize, HIGH, "board");
  const found = board === undefined || handSize === 2 ? rankStored(handSize + boardSize) : 0;
  if (found !== 0) return found;
  throw whyInvalid(board === undefined ? HIGH : HOLDEM, [handSize, boardSize], "hand", hand, board);
}

// The library finds these in tables that are too large for this module.
const WORST_RANKS = [
  [10, "straight flush"],
  [166, "four of a kind"],
  [322, "full house"],
  [1599, "flush"],
  [1609, "straight"],
  [2467, "three of a kind"],
  [3325, "two pair"],
  [6185, "pair"],
  [7462, "high card"],
] as const;

/** The category of a rank or a hand, such as "two pair". */
export function category(hand: number | Cards, options?: RankOptions): string {
  const given = typeof hand === "number" ? hand : rank(hand, options);
  const found = WORST_RANKS.find(([worst]) => given <= worst);
  if (found === undefined || !Number.isInteger(given) || given < 1) {
    throw new HandrankError(`high has ranks 1 to 7462, not ${given}`, "rank");
  }
  return found[1];
}
