import assert from "node:assert/strict";
import { test } from "node:test";
import { verify } from "handrank";
import { nativeRecords } from "./support.mjs";

test("verify passes in every game, with the native tables", () => {
  const { fingerprint } = nativeRecords("verify", "--game=badugi").at(-1);
  const kernels = ["simd128", "scalar"];
  assert.deepEqual(verify(), { type: "result", kernels, fingerprint, mismatches: 0, result: "ok" });
});
