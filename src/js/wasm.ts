// Loading the WebAssembly modules, and the types of what the C files of this folder export.

/** cards.c, in both modules. */
export interface CardExports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  cardsAddress(): number;
  textAddress(): number;
  errorMessage(): number;
  errorColumn(): number;
  parseText(game: number, length: number, at: number, most: number): number;
  findFault(game: number, hand: number, board: number): number;
  rankStored(count: number): number;
  rankPacked(firstFour: number, rest: number, count: number): number;
}

/** library.c. */
export interface LibraryExports extends CardExports {
  batchCardsAddress(): number;
  batchRanksAddress(): number;
  parseGame(): number;
  isHiLo(game: number): number;
  rankCount(game: number): number;
  impliedBoard(game: number, count: number): number;
  rankHand(game: number, hand: number, board: number, low: boolean): number;
  rankBatch(game: number, hand: number, board: number, low: boolean, rows: number): number;
  describeRank(game: number, rank: number): number;
  nameCategory(game: number, rank: number): number;
  formatCards(game: number, count: number): number;
  allocate(size: number): number;
  runProgram(words: number, count: number): number;
}

export async function loadModule(url: URL): Promise<WebAssembly.Module> {
  if (url.protocol === "file:") {
    // Named by a variable, so that bundlers for the browser do not look for it.
    const name = "node:fs/promises";
    const files: { readFile(url: URL): Promise<Uint8Array> } = await import(
      /* webpackIgnore: true */ /* @vite-ignore */ name
    );
    return WebAssembly.compile(await files.readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: HTTP status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export const Errno = { ok: 0, badFile: 8, noSuchFile: 44, notSupported: 52 };

/** WASI calls that `system` does not provide fail. Without `system`, the module sees no files. */
export function instantiate<Exports extends CardExports>(
  module: WebAssembly.Module,
  system?: (memory: () => ArrayBuffer) => WebAssembly.ModuleImports,
): Exports {
  const given = system?.(() => wasm.memory.buffer) ?? { fd_prestat_get: () => Errno.badFile };
  const calls = Object.fromEntries(
    WebAssembly.Module.imports(module).map(({ name }) => [
      name,
      given[name] ?? (() => Errno.notSupported),
    ]),
  );
  const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: calls });
  const wasm = instance.exports as unknown as Exports;
  wasm._initialize();
  return wasm;
}
