// Reading what the program writes: JSON Lines on stdout, and notes and errors on stderr.

import { HandrankError } from "./error.js";

const NOTE = "handrank: note: ";

/** Removes the "handrank: " prefixes, and the pointers to --help. */
export function withoutProgramName(messages: string): string {
  return messages.replace(/^handrank: | \(see 'handrank [^']*'\)$/gm, "");
}

export function readRecords<Record>(output: string): Record[] {
  return output
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

export function readNotes(messages: string): string[] {
  const notes = messages.split("\n").filter((line) => line.startsWith(NOTE));
  return notes.map((line) => line.slice(NOTE.length));
}

/** Why a command on cards and ranges failed. Flags in the message become option names. */
export function readFailure(messages: string): HandrankError {
  const first = messages.split("\n").find((each) => !each.startsWith(NOTE)) ?? "";
  const line = withoutProgramName(first).replace(
    /(?<=^| )--([a-z]+)(?:-([a-z]))?/g,
    (_, word: string, next = "") => word.concat(next.toUpperCase()),
  );
  const placed = /^(?:player (\d+)|(\w+))(?:, line (\d+))?, column (\d+): (.*)/.exec(line);
  if (placed === null) return new HandrankError(line);
  const [, player, name = "", row = "1", column, reason = ""] = placed;
  const input = player === undefined ? name : `players[${Number(player) - 1}]`;
  return new HandrankError(reason, row === "1" ? input : `${input}, line ${row}`, Number(column));
}
