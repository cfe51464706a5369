// Compiled against the installed package's declarations, and never run.

import { equity, HandrankError, rank, rankMany, showdown } from "handrank";
import { category } from "handrank/holdem";

export const one: number = rank(["Ah", 14], { board: Uint8Array.of(0, 5, 10), game: "holdem" });
export const many: Uint16Array = rankMany(new Uint8Array(7), 7);
export const share: number = equity(["AA", "KK"], { exact: true }).players[0].equity;
export const winners: number[] = showdown(["AsAd", "fold"], { chips: [1, "0.5"] }).winners;
export const name: string = category(one);
export const column = (error: unknown) => (error instanceof HandrankError ? error.column : 0);

// @ts-expect-error: there is no such game
rank("AsKsQsJsTs", { game: "bridge" });
