// Splits the start of CSV or JSON into cells, for display only. The program does the real parsing.

export const PREVIEW_BYTES = 1 << 16;
export const PREVIEW_ROWS = 8;

/** The first rows of CSV, without empty ones. */
export function splitRows(text: string, delimiter: string, most: number): string[][] {
  const escaped = delimiter.replace(/[\\\]^$.*+?()[{}|-]/g, "\\$&");
  const cell = `(?:"((?:[^"]|"")*)"|([^${escaped}\\r\\n]*))(${escaped}|\\r*\\n|\\r|$)`;
  const rows: string[][] = [];
  let row: string[] = [];
  for (const [, quoted, plain = "", end] of text.matchAll(new RegExp(cell, "gy"))) {
    row.push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === delimiter) continue;
    if (row.join("") !== "") rows.push(row);
    row = [];
    if (rows.length === most) break;
  }
  return rows;
}

/** Nested objects give names such as hero.cards. */
function flatten(object: object, prefix = ""): [name: string, value: string][] {
  return Object.entries(object).flatMap(([key, value]): [string, string][] => {
    const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
    if (isObject) return flatten(value, `${prefix}${key}.`);
    return [[prefix + key, typeof value === "string" ? value : JSON.stringify(value)]];
  });
}

/** A header and the first rows of JSON Lines, or of an array of objects that may be cut short. */
export function jsonRows(text: string): string[][] {
  const objects: Map<string, string>[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index = 0 } of text.matchAll(/"(?:[^"\\]|\\.)*"|[{}]/g)) {
    if (token === "{" && depth++ === 0) start = index;
    if (token !== "}" || --depth > 0) continue;
    try {
      objects.push(new Map(flatten(JSON.parse(text.slice(start, index + 1)))));
    } catch {
      // The program reports a bad line, with its place.
    }
    if (objects.length === PREVIEW_ROWS) break;
  }
  const names = [...new Set(objects.flatMap((object) => [...object.keys()]))];
  return [names, ...objects.map((object) => names.map((name) => object.get(name) ?? ""))];
}
