// Runs the program off the page's thread. Files are read a part at a time, as it asks for them.

import { type InputFile, startProgram } from "../js/program.js";

export interface Request {
  module: WebAssembly.Module;
  words: string[];
  files: File[];
  /** The program is stopped once it has written this much. */
  mostBytes: number;
}

export interface Result {
  status: number;
  output: Blob;
  /** The output's first few megabytes. */
  text: string;
  messages: string;
}

export type Reply = { progress: number } | Result;

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };
declare function postMessage(reply: Reply): void;

const ENOUGH_OUTPUT = Symbol("enough output");
const STATUS_FAILED = 3;
// The program draws its progress over one line, and wipes that before any other message.
const PROGRESS_LINE = /^\r(?:\w+ (\d+)%)? *\r?$/;
// Each Blob is a round trip to the browser's main process, so small writes are buffered.
const BYTES_IN_A_BLOB = 8 << 20;
const BYTES_READ_AHEAD = 1 << 20;
const BYTES_AS_TEXT = 4 << 20;

let shownPercent = 0;

function showProgress(percent: number): void {
  if (percent !== shownPercent && percent >= 0) postMessage({ progress: percent / 100 });
  shownPercent = percent;
}

/** Each read is a round trip to the browser's main process, so this reads ahead. */
function openFiles(files: File[]): InputFile[] {
  const reader = new FileReaderSync();
  let last = { file: files[0], start: 0, bytes: new Uint8Array() };
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const reached = new Map<File, number>();
  let done = 0;
  return files.map((file) => ({
    name: file.name,
    size: file.size,
    read(offset, length) {
      const end = Math.min(offset + length, file.size);
      done += end - (reached.get(file) ?? 0);
      reached.set(file, end);
      showProgress(Math.floor((100 * done) / total));
      if (last.file !== file || offset < last.start || end > last.start + last.bytes.length) {
        const part = file.slice(offset, end + BYTES_READ_AHEAD);
        last = { file, start: offset, bytes: new Uint8Array(reader.readAsArrayBuffer(part)) };
      }
      return last.bytes.subarray(offset - last.start, end - last.start);
    },
  }));
}

function run({ module, words, files, mostBytes }: Request): Result {
  const decoder = new TextDecoder();
  const blobs: Blob[] = [];
  const pending: Uint8Array[] = [];
  let [status, messages, written] = [0, "", 0];
  try {
    status = startProgram(module)(words, {
      files: openFiles(files),
      stdout(bytes) {
        pending.push(bytes.slice());
        written += bytes.length;
        if (written >= mostBytes) throw ENOUGH_OUTPUT;
        if (written > (blobs.length + 1) * BYTES_IN_A_BLOB) blobs.push(new Blob(pending.splice(0)));
      },
      stderr(bytes) {
        const text = decoder.decode(bytes, { stream: true });
        const progress = PROGRESS_LINE.exec(text);
        if (progress === null) messages += text;
        else if (progress[1] !== undefined) showProgress(Number(progress[1]));
      },
      stderrIsTerminal: files.length === 0, // with files, progress comes from the reads
    });
  } catch (stop) {
    if (stop !== ENOUGH_OUTPUT) {
      status = STATUS_FAILED;
      messages += `${stop instanceof Error ? stop.message : stop}\n`;
    }
  }
  const output = new Blob([...blobs, ...pending]);
  const start = new FileReaderSync().readAsArrayBuffer(output.slice(0, BYTES_AS_TEXT));
  return { status, output, text: new TextDecoder().decode(start), messages };
}

addEventListener("message", (event: MessageEvent<Request>) => postMessage(run(event.data)));
