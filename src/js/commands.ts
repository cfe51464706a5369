// The calls that run a command of the program, and return its JSON.

import type { Cards } from "./cards.js";
import { checkOptions, HandrankError } from "./error.js";
import { readFailure, readNotes, readRecords } from "./messages.js";
import { module } from "./module.js";
import { type Program, startProgram } from "./program.js";
import { type GameOptions, spellCards } from "./ranks.js";
import type { Equity, Game, NextCard, Range, Showdown, Verification } from "./results.js";

export interface RangeOptions {
  /** By default "holdem". */
  game?: Game | undefined;
  board?: Cards | undefined;
  dead?: Cards | undefined;
  /** Receives each note about the input. By default notes go to console.warn. */
  onNote?: ((note: string) => void) | undefined;
}

export interface EquityOptions extends RangeOptions {
  exact?: boolean | undefined;
  trials?: number | undefined;
  targetError?: number | undefined;
  seed?: number | bigint | undefined;
  outs?: boolean | undefined;
  categories?: boolean | undefined;
}

/** Use text to keep decimals exact. The number 0.1 + 0.2 has too many digits, and is rejected. */
export type Amount = number | string;

export interface ShowdownOptions extends GameOptions, Pick<RangeOptions, "board" | "onNote"> {
  /** In place of `board`, to run it twice or for a double board. */
  boards?: readonly Cards[] | undefined;
  /** The total that each player put in. */
  chips?: readonly Amount[] | undefined;
  antes?: Amount | undefined;
  rake?: Amount | undefined;
  oddChips?: "spread" | "first" | undefined;
  ev?: boolean | undefined;
}

const RANGE_OPTIONS = ["game", "board", "dead", "onNote"];

// Starting the program copies its tables, which takes longer than most commands do.
let idleProgram: Program | undefined;

function runForText(words: string[]): { status: number; output: string; messages: string } {
  const program = idleProgram ?? startProgram(module);
  const [outputDecoder, messageDecoder] = [new TextDecoder(), new TextDecoder()];
  let [output, messages] = ["", ""];
  idleProgram = undefined;
  const status = program(words, {
    files: [],
    stdout(bytes) {
      output += outputDecoder.decode(bytes, { stream: true });
    },
    stderr(bytes) {
      messages += messageDecoder.decode(bytes, { stream: true });
    },
    stderrIsTerminal: false,
  });
  // After a note, start afresh: the program suppresses a repeat of its last note.
  if (status === 0 && messages === "") idleProgram = program;
  return { status, output, messages };
}

function textOf(input: string, cards: Cards, game: Game | undefined): string {
  return typeof cards === "string" ? cards : spellCards(input, cards, game);
}

/** Each option becomes the flag of its name. */
function run<Record>(command: string, operands: string[], options: RangeOptions): Record[] {
  const { onNote = console.warn, ...flags } = options;
  const words = Object.entries(flags).flatMap(([name, value]: [string, unknown]) => {
    const flag = `--${name.replace(/[A-Z]/, "-$&").toLowerCase()}`;
    if (value === undefined || value === false) return [];
    if (value === true) return [flag];
    const isCards = name === "board" || name === "dead";
    return [`${flag}=${isCards ? textOf(name, value as Cards, options.game) : value}`];
  });
  const { status, output, messages } = runForText([
    command,
    "--format=jsonl",
    ...words,
    "--",
    ...operands,
  ]);
  if (status !== 0) throw readFailure(messages);
  for (const note of readNotes(messages)) onNote(note);
  return readRecords(output);
}

function textsOf(input: string, list: readonly Cards[], game: Game | undefined): string[] {
  if (!Array.isArray(list)) throw new HandrankError("must be an array", input);
  return Array.from(list, (cards, index) => textOf(`${input}[${index}]`, cards, game));
}

/** Each player's share of the pot. A player is cards, or a range such as "QQ+,AKs". */
export function equity(players: readonly Cards[], options: EquityOptions = {}): Equity {
  const own = ["exact", "trials", "targetError", "seed", "outs", "categories"];
  checkOptions(options, [...RANGE_OPTIONS, ...own]);
  const ranges = textsOf("players", players, options.game);
  const { outs, ...others } = options;
  const result = run<Equity>("equity", ranges, others)[0] as Equity;
  if (outs) {
    const again: EquityOptions = { ...options, categories: false, onNote() {} };
    result.outs = run<NextCard>("equity", ranges, again);
  }
  return result;
}

/** A range's combinations. With a board, also their made hands and draws. */
export function range(text: string, options: RangeOptions = {}): Range {
  checkOptions(options, RANGE_OPTIONS);
  return run<Range>("range", [textOf("range", text, options.game)], options)[0] as Range;
}

/** Who wins, why, and what each seat is paid. A player is cards, "fold", "muck" or "AsAh=50". */
export function showdown(players: readonly Cards[], options: ShowdownOptions = {}): Showdown {
  const own = ["boards", "chips", "antes", "rake", "oddChips", "ev"];
  checkOptions(options, ["game", "board", "onNote", ...own]);
  const { boards, chips, ...flags } = options;
  let seats = textsOf("players", players, options.game);
  if (chips !== undefined) {
    if (!Array.isArray(chips) || chips.length !== seats.length) {
      throw new HandrankError("must be an array with an amount for each player", "chips");
    }
    seats = seats.map((cards, seat) => `${cards}=${chips[seat]}`);
  }
  if (boards !== undefined) {
    if (flags.board !== undefined) throw new HandrankError("cannot be used with board", "boards");
    flags.board = textsOf("boards", boards, options.game).join(" / ");
  }
  return run<Showdown>("showdown", seats, flags)[0] as Showdown;
}

/** Checks this build's kernels against the naive reference, in every game or in one. */
export function verify(options: GameOptions = {}): Verification {
  checkOptions(options, ["game"]);
  const game = options.game === undefined ? [] : [`--game=${options.game}`];
  const { output, messages } = runForText(["verify", "--format=jsonl", ...game]);
  const result = readRecords<Verification>(output).at(-1);
  if (result?.result === undefined) throw readFailure(messages);
  return result;
}
