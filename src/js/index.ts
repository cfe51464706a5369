// The package's public names.

export type { Cards } from "./cards.js";
export type { Amount, EquityOptions, RangeOptions, ShowdownOptions } from "./commands.js";
export { equity, range, showdown, verify } from "./commands.js";
export { HandrankError } from "./error.js";
export type { GameOptions, RankManyOptions, RankOptions } from "./ranks.js";
export {
  category,
  compare,
  describe,
  formatCards,
  NO_LOW,
  parseCards,
  rank,
  rankMany,
} from "./ranks.js";
export type {
  Equity,
  Game,
  Holding,
  NextCard,
  PlayerEquity,
  Pot,
  Range,
  Seat,
  Showdown,
  Verification,
} from "./results.js";
