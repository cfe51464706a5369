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
const PROGRESS_LINE = /^\r(?:\w+ (\d+)%|MiB read: \d+)? *\r?$/;
// Each Blob costs a trip to the browser's own process, so small writes are gathered.
const BYTES_IN_A_BLOB = 8 << 20;
const BYTES_AS_TEXT = 4 << 20;

function openFile(file: File): InputFile {
  const reader = new FileReaderSync();
  return {
    name: file.name,
    size: file.size,
    read: (offset, length) =>
      new Uint8Array(reader.readAsArrayBuffer(file.slice(offset, offset + length))),
  };
}

function run({ module, words, files, mostBytes }: Request): Result {
  const decoder = new TextDecoder();
  const blobs: Blob[] = [];
  const pending: Uint8Array[] = [];
  let [status, messages, written] = [0, "", 0];
  try {
    status = startProgram(module)(words, {
      files: files.map(openFile),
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
        else if (progress[1] !== undefined) postMessage({ progress: Number(progress[1]) / 100 });
      },
      stderrIsTerminal: true,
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
