/** Bad input. The message starts with its location, as in "board, column 3: ...". */
export class HandrankError extends Error {
  override readonly name = "HandrankError";

  constructor(
    /** What is wrong, without the location. */
    readonly reason: string,
    /** The value at fault, such as "board", "hand[2]" or "players[0]"; empty if no single one is. */
    readonly input = "",
    /** The position in that value's text, from 1; 0 if none applies. */
    readonly column = 0,
  ) {
    super(input === "" ? reason : `${input}${column > 0 ? `, column ${column}` : ""}: ${reason}`);
  }
}

/** A misspelt or misplaced option would otherwise silently give a wrong answer. */
export function checkOptions(options: unknown, known: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new HandrankError(`must be an object, with any of ${known.join(", ")}`, "options");
  }
  for (const key in options) {
    if (!known.includes(key)) {
      throw new HandrankError(`unknown option '${key}'; use ${known.join(", ")}`, "options");
    }
  }
}
