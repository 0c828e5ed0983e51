import { seededChance } from "facedown";
import { expect, test } from "vitest";
import { chanceAt, randomSeed, Stream } from "../../src/engine/chance.ts";
import { checksum } from "../../src/engine/checksum.ts";
import { offering, pass, sitDown, tiny } from "./tiny.ts";

test("the stream is ChaCha20: test vectors 1 and 2 of RFC 8439, A.1", () => {
  const stream = new Stream("0".repeat(64));
  const words = [0, 1, 15, 16, 17].map((position) => stream.word(position).toString(16));
  expect(words).toEqual(["ade0b876", "903df1a0", "8665eeb2", "bee7079f", "7a385155"]);
});

test("it can be read at any position, and agrees with OpenSSL", async () => {
  const { createCipheriv } = await import("node:crypto");
  const seed = "0123456789abcdef".repeat(4);
  const cipher = createCipheriv("chacha20", Buffer.from(seed, "hex"), Buffer.alloc(16));
  const bytes = cipher.update(Buffer.alloc(4000));
  const stream = new Stream(seed);
  for (const at of [999, 0, 64, 63, 500]) expect(stream.word(at)).toBe(bytes.readUInt32LE(at * 4));
});

test("seeds from the system have 256 bits and differ", () => {
  expect(randomSeed()).toMatch(/^[0-9a-f]{64}$/);
  expect(randomSeed()).not.toBe(randomSeed());
});

function chiSquared(draw, kinds) {
  const counts = new Map();
  for (let trial = 0; trial < kinds * 500; trial++) {
    const drawn = String(draw());
    counts.set(drawn, (counts.get(drawn) ?? 0) + 1);
  }
  expect(counts.size).toBe(kinds);
  return [...counts.values()].reduce((sum, count) => sum + (count - 500) ** 2 / 500, 0);
}

// The limits are the 99.9th percentiles for 5, 23 and 2 degrees of freedom.
test("dice, shuffles and huge ranges are even", () => {
  const chance = seededChance(1);
  expect(chiSquared(() => chance.die(), 6)).toBeLessThan(20.5);
  expect(chiSquared(() => chance.shuffle([1, 2, 3, 4]), 24)).toBeLessThan(49.7);
  expect(chiSquared(() => chance.int(3 * 2 ** 30) >>> 30, 3)).toBeLessThan(13.8);
});

test("a plain remainder would not be", () => {
  const chance = seededChance(1);
  expect(chiSquared(() => (chance.int(2 ** 32) % (3 * 2 ** 30)) >>> 30, 3)).toBeGreaterThan(13.8);
});

test.each([0, -1, 1.5, Number.NaN, 2 ** 32 + 1])("there is no choosing among %d", (below) => {
  expect(() => chanceAt(new Stream(1), { draws: 0 }).int(below)).toThrow(/from 1 to 2\^32/);
});

// Stored matches depend on these values. If one changes, old logs no longer replay.
test("what a seed deals never changes", () => {
  const chance = seededChance("pinned");
  expect([
    chance.shuffle([1, 2, 3, 4, 5]),
    chance.die(),
    chance.pick([7, 8, 9]),
  ]).toMatchInlineSnapshot(`
    [
      [
        5,
        1,
        4,
        3,
        2,
      ],
      1,
      9,
    ]
  `);
});

test("checksums never change", () => {
  const values = [7, -1.5, 2 ** 40, "seat", true, [0], [1, 2], [2, 1], { a: [{ b: "c" }] }];
  expect(values.map(checksum).join(" ")).toMatchInlineSnapshot(
    `"7 -1607392187 1683184911 -1038882892 1540483477 803661030 -1885169737 -875780337 -194181335"`,
  );
  const roll = ({ state, chance }) => {
    state.total = chance.die();
  };
  const { match, move } = sitDown(tiny({ phases: { play: offering({ roll }) } }));
  move(0, "roll");
  expect(match.checksum).toMatchInlineSnapshot(`-683644533`);
});

test("a checksum ignores the order of fields and empty ones, and nothing else", () => {
  const sum = checksum({ a: 1, b: 2 });
  expect(checksum({ b: 2, a: 1, c: 0, d: [], e: "", f: { g: false } })).toBe(sum);
  expect(checksum({ a: 2, b: 1 })).not.toBe(sum);
});

test("a match's checksum leaves out names and wording, and holds the chips at stake", () => {
  const sumWith = (note, { stake = 5, name = "Ann" } = {}) => {
    const setup = ({ state }) => state.notes.push(note);
    const game = tiny({ setup, phases: { play: offering({ pass }) }, stake: () => stake });
    const { match, apply } = sitDown(game, { people: 1 });
    apply({ type: "sit", user: { id: "second", name, kind: "person" } });
    return match.checksum;
  };
  const sum = sumWith({ card: "Ace", text: "Draw one" });
  const reworded = { text: "Draw 1.", prompt: "Which?", labels: { 1: "This" }, hint: "That" };
  expect(sumWith({ card: "Ace", ...reworded }, { name: "Anne" })).toBe(sum);
  expect(sumWith({ card: "King", text: "Draw one" })).not.toBe(sum);
  expect(sumWith({ card: "Ace", text: "Draw one" }, { stake: 6 })).not.toBe(sum);
});
