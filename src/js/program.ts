// The command-line program, over the few WASI calls that it makes. It sees only the files that it
// is given, and can change none.

import { HandrankError } from "./error.js";
import { Errno, instantiate, type LibraryExports } from "./wasm.js";

export interface InputFile {
  name: string;
  size: number;
  read(offset: number, length: number): Uint8Array;
}

export interface Streams {
  files: readonly InputFile[];
  /** The bytes are valid only during the call. Throwing ends the program. */
  stdout(bytes: Uint8Array): void;
  stderr(bytes: Uint8Array): void;
  /** The program shows its progress only on a terminal. */
  stderrIsTerminal: boolean;
}

const FileType = { unknown: 0, terminal: 2, folder: 3, regular: 4 };
const Descriptor = { stdout: 1, stderr: 2, folder: 3, firstFile: 4 };
const FROM_POSITION = 1;
const RIGHTS_TO_SEEK = 0x24n;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const ENVIRONMENT = encoder.encode("NO_COLOR=1\0");

class Exit {
  constructor(readonly status: number) {}
}

/** The calls of WASI preview 1. Their parameters are addresses in `memory`, or plain numbers. */
function systemCalls(memory: () => ArrayBuffer, streams: () => Streams) {
  const opened = new Map<number, { file: InputFile; position: number }>();
  let nextDescriptor = Descriptor.firstFile;
  const view = () => new DataView(memory());
  const bytes = (address: number, length: number) =>
    new Uint8Array(memory(), address >>> 0, length);

  function store(address: number, value: number | bigint): number {
    if (typeof value === "bigint") view().setBigUint64(address >>> 0, value, true);
    else view().setUint32(address >>> 0, value, true);
    return Errno.ok;
  }

  function buffers(list: number, count: number): Uint8Array[] {
    const word = (index: number) => view().getUint32((list >>> 0) + 4 * index, true);
    return Array.from({ length: count }, (_, i) => bytes(word(2 * i), word(2 * i + 1)));
  }

  function readAt(file: InputFile, offset: number, into: Uint8Array[]): number {
    let done = 0;
    for (const buffer of into) {
      const part = file.read(offset + done, buffer.length);
      buffer.set(part);
      done += part.length;
    }
    return done;
  }

  function seek(descriptor: number, offset: bigint, whence: number, result: number): number {
    const open = opened.get(descriptor);
    if (open === undefined) return Errno.badFile;
    open.position = Number(offset) + ([0, open.position, open.file.size][whence] as number);
    return store(result, BigInt(open.position));
  }

  function findFile(path: number, length: number): InputFile | undefined {
    const name = decoder.decode(bytes(path, length));
    return streams().files.find((file) => file.name === name);
  }

  function storeStatus(address: number, file: InputFile | undefined): number {
    bytes(address, 64).fill(0);
    store(address + 16, file === undefined ? FileType.unknown : FileType.regular);
    return store(address + 32, BigInt(file?.size ?? 0));
  }

  return {
    proc_exit(status: number): never {
      throw new Exit(status);
    },
    clock_time_get: (_clock: number, _precision: bigint, time: number) =>
      store(time, BigInt(Math.round(performance.now() * 1e6))),
    environ_sizes_get: (count: number, size: number) =>
      store(count, 1) || store(size, ENVIRONMENT.length),
    environ_get(list: number, text: number) {
      bytes(text, ENVIRONMENT.length).set(ENVIRONMENT);
      return store(list, text);
    },
    // The one folder is named ".".
    fd_prestat_get: (descriptor: number, status: number) =>
      descriptor === Descriptor.folder ? store(status, 0) || store(status + 4, 1) : Errno.badFile,
    fd_prestat_dir_name(_descriptor: number, name: number) {
      encoder.encodeInto(".", bytes(name, 1));
      return Errno.ok;
    },
    fd_fdstat_get(descriptor: number, status: number) {
      const isTerminal = descriptor === Descriptor.stderr && streams().stderrIsTerminal;
      const rights = BigInt.asUintN(64, isTerminal ? ~RIGHTS_TO_SEEK : -1n);
      bytes(status, 24).fill(0);
      store(status, isTerminal ? FileType.terminal : FileType.unknown);
      return store(status + 8, rights) || store(status + 16, rights);
    },
    fd_filestat_get: (descriptor: number, status: number) =>
      storeStatus(status, opened.get(descriptor)?.file),
    path_filestat_get(_folder: number, _flags: number, path: number, size: number, status: number) {
      const file = findFile(path, size);
      return file === undefined ? Errno.noSuchFile : storeStatus(status, file);
    },
    path_open(_folder: number, _flags: number, path: number, size: number, ...rest: number[]) {
      const file = findFile(path, size);
      if (file === undefined) return Errno.noSuchFile;
      opened.set(nextDescriptor, { file, position: 0 });
      return store(rest.at(-1) as number, nextDescriptor++);
    },
    fd_close: (descriptor: number) => (opened.delete(descriptor) ? Errno.ok : Errno.badFile),
    fd_seek: seek,
    fd_tell: (descriptor: number, result: number) => seek(descriptor, 0n, FROM_POSITION, result),
    fd_read(descriptor: number, list: number, count: number, result: number) {
      const open = opened.get(descriptor);
      if (open === undefined) return Errno.badFile;
      const length = readAt(open.file, open.position, buffers(list, count));
      open.position += length;
      return store(result, length);
    },
    fd_pread(descriptor: number, list: number, count: number, offset: bigint, result: number) {
      const open = opened.get(descriptor);
      if (open === undefined) return Errno.badFile;
      return store(result, readAt(open.file, Number(offset), buffers(list, count)));
    },
    fd_write(descriptor: number, list: number, count: number, result: number) {
      if (descriptor !== Descriptor.stdout && descriptor !== Descriptor.stderr) {
        return Errno.badFile;
      }
      let length = 0;
      for (const buffer of buffers(list, count)) {
        streams()[descriptor === Descriptor.stdout ? "stdout" : "stderr"](buffer);
        length += buffer.length;
      }
      return store(result, length);
    },
  };
}

/** Runs the program on these arguments, and returns its exit status. */
export type Program = (words: readonly string[], streams: Streams) => number;

/** A program that has failed, or has been stopped by a stream, must not be run again. */
export function startProgram(module: WebAssembly.Module): Program {
  let current: Streams = { files: [], stdout() {}, stderr() {}, stderrIsTerminal: false };
  let wasm: LibraryExports | undefined;

  return (words, streams) => {
    if (words.some((word) => word.includes("\0"))) {
      throw new HandrankError("text must not contain a NUL character");
    }
    current = streams;
    wasm ??= instantiate<LibraryExports>(module, (memory) => systemCalls(memory, () => current));
    const text = encoder.encode(`${["handrank", ...words].join("\0")}\0`);
    const address = wasm.allocate(text.length);
    if (address === 0) throw new HandrankError("out of memory");
    new Uint8Array(wasm.memory.buffer).set(text, address >>> 0);
    try {
      return wasm.runProgram(address, words.length + 1);
    } catch (stop) {
      if (stop instanceof Exit) return stop.status;
      throw stop;
    }
  };
}
