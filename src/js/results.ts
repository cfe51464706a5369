// The program's JSON. docs/equity.md and docs/showdown.md explain each key.

export type Game =
  | "high"
  | "contest"
  | "holdem"
  | "omaha"
  | "omaha8"
  | "stud8"
  | "razz"
  | "2-7"
  | "short-deck"
  | "short-deck-trips"
  | "badugi"
  | "joker"
  | "bug"
  | "deuces-wild"
  | "ace-to-six"
  | "partial";

export interface PlayerEquity {
  /** The mean share of the pot, from 0 to 1. */
  equity: number;
  wins: number;
  ties: number;
  /** Only when sampled. */
  stderr?: number;
  /** This key and the next six appear only in hi-lo games. */
  high_equity?: number;
  low_equity?: number;
  scoops?: number;
  high_wins?: number;
  high_ties?: number;
  low_wins?: number;
  low_ties?: number;
  /** Only with the option of this name. */
  categories?: Record<string, number>;
}

export interface Equity {
  method: "exact" | "sampled";
  deals: number;
  seed?: number;
  players: PlayerEquity[];
  /** Only with the option of this name: the equities after each next card. */
  outs?: NextCard[];
}

export interface NextCard extends Omit<Equity, "outs"> {
  card: string;
}

export interface Holding {
  cards: string;
  /** The starting hand, such as "AKs"; not in Omaha. */
  hand?: string;
  weight: number;
  made?: string;
  draw?: string;
}

export interface Range {
  combos: number;
  weight: number;
  /** The weight of each label, on a board of hold'em or short deck. */
  made?: Record<string, number>;
  draw?: Record<string, number>;
  holdings: Holding[];
}

/** Seats count from 1. */
export interface Pot {
  chips: number;
  rake?: number;
  seats: number[];
  winners: number[];
  low_winners: number[];
  reason: string;
}

export interface Seat {
  seat: number;
  cards: string | null;
  mucked?: boolean;
  rank: number | null;
  best: string | null;
  description: string | null;
  wilds?: string | null;
  low_rank: number | null;
  low_best: string | null;
  low_description: string | null;
  share: number | null;
  /** This key and the next two appear only when chips are given. */
  chips?: number | null;
  returned?: number | null;
  payout?: number | null;
  expected?: number;
}

export interface Showdown {
  winners: number[];
  low_winners: number[];
  reason: string;
  pots: Pot[];
  players: Seat[];
  /** Each board's part, when there are several. */
  boards?: Omit<Showdown, "boards">[];
}

/** The last line of `verify`. */
export interface Verification {
  kernels: string[];
  fingerprint: string;
  mismatches: number;
  result: string;
}
