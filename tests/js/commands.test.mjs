import assert from "node:assert/strict";
import { test } from "node:test";
import { equity, range, showdown } from "handrank";
import { assertRefused, nativeRecords } from "./support.mjs";

test("equity gives the command's JSON, exact or sampled", () => {
  assert.deepEqual([equity(["AA", "KK"])], nativeRecords("equity", "AA", "KK"));
  assert.deepEqual(
    [equity([[51, 47], "15%"], { board: ["2c", "7d", "9h"], dead: "Qs", categories: true })],
    nativeRecords("equity", "AsKs", "15%", "--board=2c7d9h", "--dead=Qs", "--categories"),
  );
  assert.deepEqual(
    [equity(["AsAd2s3d", "random"], { game: "omaha8", targetError: 0.002, seed: 7n })],
    nativeRecords(
      "equity",
      "AsAd2s3d",
      "random",
      "--game=omaha8",
      "--target-error=0.002",
      "--seed=7",
    ),
  );
  assert.deepEqual(
    equity(["AhKh", "QQ"], { board: "2h7hJd", outs: true }).outs,
    nativeRecords("equity", "AhKh", "QQ", "--board=2h7hJd", "--outs"),
  );
});

test("a flush draw on the turn has its outs, counted on paper", () => {
  // Nine hearts, less the jack and the deuce, which pair the board.
  const { deals, players } = equity(["Ah3h", "KsKd"], { board: "Kh8hJc2s" });
  assert.deepEqual([players[0].wins, deals], [7, 44]);
});

test("range and showdown give the command's JSON", () => {
  assert.deepEqual(
    [range("TT+,AKs:0.5", { board: "Ks9h4h" })],
    nativeRecords("range", "TT+,AKs:0.5", "--board=Ks9h4h"),
  );
  const options = { chips: [10.42, "20", 3], rake: 0.5, oddChips: "first" };
  assert.deepEqual(
    [
      showdown(["AsAd", ["Ks", "Kd"], "fold"], {
        boards: ["2c7d9hJs3c", "2c7d9hKh4c"],
        ...options,
      }),
    ],
    nativeRecords(
      "showdown",
      ..."AsAd=10.42 KsKd=20 fold=3 --board=2c7d9hJs3c --board=2c7d9hKh4c --rake=0.5 --odd-chips=first".split(
        " ",
      ),
    ),
  );
});

test("bad input is refused with its place, and the next call works", () => {
  assertRefused(() => equity(["AA", "KK,Z"]), "players[1]", 4, /expected a face/);
  assertRefused(() => equity(["AA", "KK,\nZ"]), "players[1], line 2", 1, /expected a face/);
  assertRefused(() => equity(["AA", "KK"], { board: "2c2c" }), "board", 3, /twice/);
  assertRefused(() => equity(["AA", [1, 99]]), "players[1][1]", 0, /not a card/);
  assertRefused(() => equity(["AA", "--help"]), "players[1]", 1, /'--help'/);
  assertRefused(() => equity(["AA", "KK"], { targetError: 7 }), "", 0, /^targetError takes/);
  assertRefused(() => equity(["AA", "KK\0,QQ"]), "", 0, /NUL/);
  assertRefused(() => equity(["AA"]), "", 0, /2 to 10 players/);
  assertRefused(() => equity("AA"), "players", 0, /array/);
  assertRefused(() => range("AA,Q"), "range", 5, /expected a face/);
  const board = "2c7d9h3s3d";
  assertRefused(() => showdown(["AsAd", "KdAs"], { board }), "players[1]", 3, /also in player 1/);
  assertRefused(() => showdown(["AsAd", "KdKs"], { board, chips: [1] }), "chips", 0, /each player/);
  assert.deepEqual(showdown(["AsAd", "KdKs"], { board }).winners, [1]);
});

test("each call gets its notes", () => {
  const notes = [];
  const options = { board: "2c7d9h", chips: [5, 5], onNote: (note) => notes.push(note) };
  showdown(["AsAd", "KdKs"], options);
  showdown(["AsAd", "KdKs"], options);
  assert.equal(notes.length, 2);
  assert.match(notes[1], /the board is incomplete/);
});
