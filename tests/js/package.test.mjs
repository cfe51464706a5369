import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";

const read = (name) => readFileSync(`node_modules/handrank/${name}`);

// Keeps each module's memory in sight. The package is loaded only after this.
const memories = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...given) {
    super(...given);
    memories.push(this.exports.memory);
  }
};
const { describe, equity, range, rank, rankMany, showdown } = await import("handrank");

test("memory does not grow over a million calls", () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const rows = Uint8Array.of(0, 5, 10, 15, 20);
  function callOften(rounds) {
    for (let round = 0; round < rounds; round++) {
      for (let call = 0; call < 1000; call++) rank("A♠ 10h", { board: "2c3d4hKs9d" });
      describe(round + 1);
      rankMany(rows, 5);
      assert.throws(() => rank("AsAs"));
      showdown(["AsAd=5", "KsKd=7"], { board: "2c7d9hJs3c" });
      equity(["AK", "QQ"], { board: "2c7d9hJs" });
      range("AA", { board: "2c7d9h" });
    }
    collect();
    return [memories.map((memory) => memory.buffer.byteLength), process.memoryUsage().heapUsed];
  }
  const [modulesBefore, heapBefore] = callOften(20);
  const [modulesAfter, heapAfter] = callOften(1000);
  assert.equal(modulesBefore.length, 2);
  assert.deepEqual(modulesAfter, modulesBefore);
  assert.ok(heapAfter - heapBefore < 1e6, `the heap grew by ${heapAfter - heapBefore} bytes`);
});

test("handrank/holdem is at most 350 KB gzipped, with all that it loads", () => {
  const names = new Set(["holdem.js"]);
  for (const name of names) {
    const text = name.endsWith(".js") ? String(read(name)) : "";
    for (const [, other] of text.matchAll(/"\.\/(\w+\.(?:js|wasm))"/g)) names.add(other);
  }
  assert.ok(names.has("holdem.wasm"));
  const size = [...names].reduce((sum, name) => sum + gzipSync(read(name)).length, 0);
  assert.ok(size <= 350_000, `${size} bytes`);
});

test("the full module is small enough for Chrome to start on a page's own thread", () => {
  assert.ok(read("handrank.wasm").length < 8e6);
});

test("the package depends on nothing", () => {
  const keys = Object.keys(JSON.parse(read("package.json")));
  assert.deepEqual(
    keys.filter((key) => /dependencies|scripts/i.test(key)),
    [],
  );
});

test("the manual's examples give what they show", () => {
  const blocks = [...String(read("README.md")).matchAll(/^```js\n(.*?)^```/gms)];
  assert.ok(blocks.length > 0);
  for (const [, block] of blocks) {
    const checked = block.replace(/^( *)(.+); +\/\/ (.+)$/gm, "$1assert.deepEqual($2, $3);");
    const code = `import assert from "node:assert/strict";\n${checked}`;
    execFileSync(process.execPath, ["--input-type=module", "--eval", code]);
  }
});
