// What the program says about a table (`annotate --dry-run`), and its columns for the user to see.

import { cardsIn } from "./cards.js";
import type { Run } from "./jobs.js";
import { MOST_PLAYERS } from "./players.js";
import { jsonRows, PREVIEW_BYTES, splitRows } from "./preview.js";
import type { Result } from "./worker.js";

export interface Plan {
  facts: Map<string, string>;
  isJson: boolean;
  delimiter: string;
}

export interface Column {
  name: string;
  /** For --hand and --board: the column's number, or its name in JSON. */
  key: string;
  sample: string;
}

const MOST_COLUMNS_TRIED = 16;

export async function planOf(
  run: Run,
  file: File,
  flags: string[],
): Promise<{ plan: Plan | undefined; result: Result }> {
  const result = await run(["annotate", "--dry-run", ...flags, "--", file.name], [file]);
  if (result.status !== 0) return { plan: undefined, result };
  const lines = [...result.text.matchAll(/^([^:\n]+): +(.*)$/gm)];
  const facts = new Map(lines.map(([, name = "", value = ""]) => [name, value]));
  const delimiter = facts.get("delimiter")?.replace("tab", "\t").replace(/^$/, " ") ?? ",";
  const isJson = facts.get("format")?.startsWith("JSON") ?? false;
  return { plan: { facts, isJson, delimiter }, result };
}

/** "Hand 2" or "Board", from the plan's `flags` line, which is quoted for a shell. */
export function roleOf(column: Column, plan: Plan): string | undefined {
  const flags = plan.facts.get("flags") ?? "";
  const parts = [...flags.matchAll(/ --(hand|board) ((?:'[^']*'|\\'|[^ '])+)/g)];
  const at = parts.findIndex(([, , word = ""]) => {
    const keys = word.replace(/\\(')|'/g, "$1").split(",");
    return keys.includes(column.key) || (keys.includes(column.name) && !/^\d+$/.test(column.name));
  });
  if (at < 0) return undefined;
  return parts[at]?.[1] === "board" ? "Board" : `Hand ${at + 1}`;
}

/** A guess from the first row, for a header that does not name the hands. */
export function guessRoles(columns: Column[]): (string | undefined)[] {
  let hands = 0;
  return columns.map(({ name, sample }) => {
    const cards = cardsIn(sample, "high").length;
    if (/^(board|flop\d?|turn|river)$/i.test(name)) return "Board";
    return cards >= 2 && hands < MOST_PLAYERS ? `Hand ${++hands}` : undefined;
  });
}

async function startOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.slice(0, PREVIEW_BYTES).arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0] ?? 0];
  return new TextDecoder(encoding).decode(bytes);
}

/** The program finds the header and the delimiter only once it knows a column with cards. */
async function planByTrial(run: Run, file: File): Promise<Plan | undefined> {
  let last: Plan | undefined;
  for (let column = 1; column <= MOST_COLUMNS_TRIED; column++) {
    const { plan } = await planOf(run, file, ["--game=partial", `--hand=${column}`]);
    if (plan !== undefined && !plan.facts.get("sizes")?.startsWith("unknown")) return plan;
    last = plan ?? last;
  }
  return last;
}

export async function findColumns(run: Run, file: File, known?: Plan): Promise<Column[]> {
  const text = await startOf(file);
  const isJson = known?.isJson ?? /^\s*(\[\s*)?\{/.test(text);
  const plan = isJson ? known : (known ?? (await planByTrial(run, file)));
  let [names, samples]: (string[] | undefined)[] = isJson ? jsonRows(text) : [];
  if (!isJson && plan !== undefined) {
    const rowAt = (fact: string) => {
      const line = Number(/\d+/.exec(plan.facts.get(fact) ?? "")?.[0]);
      const rest = text.split(/\r*\n|\r/).slice(line - 1);
      return line > 0 ? splitRows(rest.join("\n"), plan.delimiter, 1)[0] : undefined;
    };
    samples = rowAt("rows start at");
    names = rowAt("header") ?? samples?.map(() => "");
  }
  return (names ?? []).map((name, at) => ({
    name: name.trim() || `Column ${at + 1}`,
    key: isJson ? name : `${at + 1}`,
    sample: samples?.[at] ?? "",
  }));
}
