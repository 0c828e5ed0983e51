import { describe, expect, test } from "vitest";
import { MOST_PIECES } from "../../rooms/wordshift/turn.ts";
import { draw, play, puzzle, rulesOf } from "./puzzle.ts";

describe("reading", () => {
  // biome-ignore format: one position a line
  test.each([
    ["left to right", "OTTER IS YOU", "otter is you"],
    ["top to bottom", "OTTER | IS | YOU", "otter is you"],
    ["not right to left", "YOU IS OTTER", ""],
    ["not bottom to top", "YOU | IS | OTTER", ""],
    ["not round a corner", "OTTER IS | . YOU", ""],
    ["not from one row into the next", ". OTTER IS | YOU . .", ""],
    ["not from the widest row into the next", `${". ".repeat(28)}OTTER IS | YOU${" .".repeat(29)}`, ""],
    ["not across a gap", "OTTER . IS YOU", ""],
    ["a thing is not its word", "otter IS YOU | NEWT IS pearl", ""],
    ["a property is no subject", "WIN IS YOU", ""],
    ["nouns joined by AND", "OTTER AND NEWT AND POOL IS YOU", "otter is you, newt is you, pool is you"],
    ["nouns and properties joined by AND", "POOL IS HOT AND NEWT", "pool is hot, pool is newt"],
    ["AND on both sides", "POOL AND NEWT IS HOT AND WIN", "pool is hot, pool is win, newt is hot, newt is win"],
    ["words with no AND are not joined", "NEWT OTTER IS YOU WIN", "otter is you"],
    ["a loose AND does no harm", "AND OTTER IS YOU AND", "otter is you"],
    ["two ANDs join nothing", "OTTER IS YOU AND AND WIN", "otter is you"],
    ["a property ends the subjects", "NEWT AND WIN AND OTTER IS YOU", "otter is you"],
    ["one IS serves a row and a column", ". PEARL . | OTTER IS YOU | . WIN .", "otter is you, pearl is win"],
    ["one noun serves a row and a column", "OTTER IS YOU | IS . . | HOT . .", "otter is you, otter is hot"],
    ["one noun ends a rule and starts another", "NEWT IS OTTER IS YOU", "newt is otter, otter is you"],
    ["each word in a cell is read", "OTTER IS+pool YOU+WIN", "otter is you, otter is win"],
  ])("%s", (_, board, rules) => {
    expect(rulesOf(puzzle(board)).join(", ")).toBe(rules);
  });

  test("a rule names the tiles that spell it", () => {
    const { sentences } = puzzle("NEWT AND OTTER IS YOU").state;
    expect(sentences.map(({ tiles }) => tiles)).toEqual([
      [0, 1, 3, 4],
      [2, 3, 4],
    ]);
  });
});

describe("a turn, with OTTER IS YOU", () => {
  // biome-ignore format: one position a line
  test.each([
    ["YOU moves each way", "", ". . | . otter", "up left down right up", ". otter | . ."],
    ["the edges block", "", "otter", "up down left right", "otter"],
    ["a cell holds any number", "", "otter newt+pool+pool", "right", ". newt+otter+pool+pool"],
    ["every YOU moves", "NEWT IS YOU", "otter . | newt .", "right", ". otter | . newt"],
    ["the foremost goes first, rightwards", "OTTER IS STOP", "otter otter .", "right", ". otter otter"],
    ["the foremost goes first, leftwards", "OTTER IS STOP", ". otter otter", "left", "otter otter ."],
    ["the foremost goes first, downwards", "OTTER IS STOP", "otter | otter | .", "down", ". | otter | otter"],
    ["the foremost goes first, upwards", "OTTER IS STOP", ". | otter | otter", "up", "otter | otter | ."],
    ["a YOU that is PUSH moves once", "OTTER IS PUSH", "otter otter . .", "right", ". otter otter ."],
    ["YOUs in one cell go together", "OTTER IS PUSH", "otter+otter . .", "right", ". otter+otter ."],
    ["a YOU catches up with one that is blocked", "", "otter otter", "right", ". otter+otter"],
    ["words can always be pushed", "", "otter WIN AND .", "right", ". otter WIN AND"],
    ["a word does not obey its noun's rules", "POOL IS YOU AND SINK", "POOL . | otter .", "right", "POOL . | . otter"],
    ["a chain of PUSH moves", "BARREL IS PUSH", "otter barrel IS barrel .", "right", ". otter barrel IS barrel"],
    ["all the PUSH in a cell moves, and no more", "BARREL IS PUSH", "otter barrel+IS+pool .", "right", ". otter+pool IS+barrel"],
    ["a chain at the edge stays", "BARREL IS PUSH", "otter barrel barrel", "right", "otter barrel barrel"],
    ["a chain at a STOP stays", "REED IS STOP", "otter IS IS reed .", "right", "otter IS IS reed ."],
    ["STOP blocks", "REED IS STOP", "otter reed", "right", "otter reed"],
    ["STOP that is also PUSH gives way", "REED IS STOP AND PUSH", "otter reed .", "right", ". otter reed"],
    ["STOP blocks from under a PUSH", "REED IS STOP", "otter IS+reed .", "right", "otter IS+reed ."],
    ["SINK destroys everything in a shared cell", "POOL IS SINK", "otter IS newt+pool", "right", ". otter ."],
    ["SINK alone stays", "POOL IS SINK", "otter . pool", "right", ". otter pool"],
    ["two SINKs destroy each other", "POOL IS SINK", "otter . pool+pool", "right", ". otter ."],
    ["HOT destroys only MELT", "EMBER IS HOT, FROST IS MELT AND PUSH", "otter frost ember+newt", "right", ". otter ember+newt"],
    ["HOT and MELT at once melts", "EMBER IS HOT AND MELT", "otter . ember", "right", ". otter ."],
    ["DEFEAT destroys only YOU", "THORN IS DEFEAT", "otter newt+thorn", "right", ". newt+thorn"],
    ["YOU and DEFEAT at once is destroyed", "OTTER IS DEFEAT", "otter .", "right", ". ."],
    ["HOT acts before DEFEAT", "OTTER IS HOT, FROST IS MELT AND DEFEAT", "otter frost", "right", ". otter"],
    ["SINK acts before HOT", "OTTER IS HOT, POOL IS MELT AND SINK", "otter pool", "right", ". ."],
    ["a noun changes, and its word does not", "ACORN IS PEARL", "otter acorn ACORN", "up", "otter pearl ACORN"],
    ["one step a turn", "ACORN IS PEARL IS POOL", "otter acorn", "up", "otter pearl"],
    ["and the next step next turn", "ACORN IS PEARL IS POOL", "otter acorn", "up up", "otter pool"],
    ["two nouns swap", "ACORN IS PEARL, PEARL IS ACORN", "otter acorn pearl", "up", "otter pearl acorn"],
    ["A IS A protects A", "ACORN IS PEARL, ACORN IS ACORN", "otter acorn", "up", "otter acorn"],
    ["A IS A lets others become A", "ACORN IS PEARL, PEARL IS PEARL", "otter acorn", "up", "otter pearl"],
    ["a noun that is two nouns splits", "ACORN IS PEARL AND NEWT", "otter acorn", "up", "otter newt+pearl"],
    ["a rule said twice makes one", "ACORN IS PEARL, ACORN IS PEARL", "otter acorn", "up", "otter pearl"],
    ["a rule made by a move changes things that turn", "", "otter ACORN . IS PEARL acorn", "right", ". otter ACORN IS PEARL pearl"],
    ["a rule made by a move destroys that turn", "", "otter POOL . IS SINK newt+pool", "right", ". otter POOL IS SINK ."],
    ["a rule broken by a move spares that turn", "", ". otter . | POOL IS+pool SINK | . . .", "down", ". . . | POOL otter+pool SINK | . IS ."],
    ["a thing changes before it destroys", "ACORN IS THORN, THORN IS DEFEAT", "otter acorn", "right", ". thorn"],
    ["a thing moves before it changes", "OTTER IS NEWT", "otter .", "right", ". newt"],
  ])("%s", (_, sentences, before, moves, after) => {
    const table = puzzle(before, ["OTTER IS YOU", ...sentences.split(", ").filter(Boolean)]);
    expect(draw(play(table, moves))).toBe(after);
  });

  // biome-ignore format: one position a line
  test.each([
    ["YOU on WIN wins", "PEARL IS WIN", "otter pearl", "won"],
    ["YOU beside WIN does not", "PEARL IS WIN", "otter . pearl", "open"],
    ["something else on WIN does not", "PEARL IS WIN", "otter . newt+pearl", "open"],
    ["the word for a WIN does not", "PEARL IS WIN", "otter PEARL .", "open"],
    ["YOU that is WIN wins", "OTTER IS WIN", "otter .", "won"],
    ["a rule made by a move wins that turn", "", "otter PEARL+pearl . IS WIN", "won"],
    ["DEFEAT beats winning", "PEARL IS WIN AND DEFEAT", "otter pearl", "lost"],
    ["SINK beats winning", "PEARL IS WIN AND SINK", "otter pearl", "lost"],
    ["HOT beats winning", "PEARL IS WIN AND HOT, OTTER IS MELT", "otter pearl", "lost"],
    ["one YOU wins as another is destroyed", "PEARL IS WIN, THORN IS DEFEAT", "otter pearl | otter thorn", "won"],
    ["one YOU left is no loss", "THORN IS DEFEAT", "otter . | otter thorn", "open"],
    ["turning into what is not YOU loses", "OTTER IS NEWT", "otter .", "lost"],
    ["a rule that sinks still counts for the win", "POOL IS SINK", "otter PEARL+pearl pool IS WIN", "won"],
  ])("%s", (_, sentences, board, outcome) => {
    const table = puzzle(board, ["OTTER IS YOU", ...sentences.split(", ").filter(Boolean)]);
    const { winners, lost } = play(table, "right").state;
    expect(winners.length > 0 ? "won" : lost ? "lost" : "open").toBe(outcome);
  });
});

test("a rule whose word was destroyed is gone when the turn ends", () => {
  const table = puzzle("otter REED IS+pool STOP", ["OTTER IS YOU", "POOL IS SINK"]);
  expect(rulesOf(table)).toContain("reed is stop");
  expect(rulesOf(play(table, "up"))).toEqual(["otter is you", "pool is sink"]);
});

test("with no YOU left, the level is lost until an undo", () => {
  const table = play(puzzle(". otter . | OTTER IS YOU | . . ."), "down");
  expect(table.state).toMatchObject({ lost: true, over: false, sentences: [] });
  expect(table.toMove.offers.map(({ name }) => name)).toEqual(["undo", "restart"]);

  play(table, "undo left");
  expect(table.state.lost).toBe(false);
  expect(draw(table)).toBe("otter . . | OTTER IS YOU | . . .");
});

test("rules that double things for ever stop at a bound", () => {
  const doubling = ["OTTER IS YOU", "ACORN IS PEARL AND NEWT", "PEARL AND NEWT IS ACORN"];
  const table = play(puzzle("otter acorn", doubling), "up ".repeat(24));
  expect(Object.keys(table.state.pieces)).toHaveLength(MOST_PIECES);
});

test("events tell a turn by the ids of its pieces", () => {
  const table = puzzle("otter ACORN . IS PEARL AND POOL acorn", ["OTTER IS YOU", "POOL IS SINK"]);
  const split = table.state.nextId;
  const step = table.toMove.move("step", { direction: "right" });
  expect(table.match.events(step, null)).toEqual([
    { type: "stepped", seat: 0, direction: "right", walked: [0], pushed: [1] },
    { type: "ruleMade", subject: "acorn", property: "pearl" },
    { type: "ruleMade", subject: "acorn", property: "pool" },
    { type: "changed", id: 6, from: "acorn", to: "pearl" },
    { type: "changed", id: split, from: "acorn", to: "pool", splitFrom: 6 },
    { type: "destroyed", id: 6, kind: "pearl", word: false, x: 7, y: 0, by: "sink" },
    { type: "destroyed", id: split, kind: "pool", word: false, x: 7, y: 0, by: "sink" },
  ]);
  play(table, "undo");
  expect(table.spectator.heard("ruleBroken")).toHaveLength(2);
});
