import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Encoder, Reflection } from "@colyseus/schema";
import { transformSync } from "esbuild";
import { seededChance } from "facedown";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { rooms } from "../../rooms/index.ts";
import { codegenCommand } from "../../src/cli/codegen.ts";
import { handshakeOf } from "../../src/state/handshake.ts";
import { folderWith } from "../support/command.ts";
import { guest, observe, playAtRandom, reach } from "../support/guest.ts";
import { dealFrom } from "../support/seed.ts";
import { testServer } from "../support/server.ts";

const { url } = await testServer({ rooms, databaseUrl: "sqlite::memory:" });
// The generated classes import Schema, so they must lie inside the checkout.
mkdirSync(".cache", { recursive: true });
const modules = mkdtempSync(resolve(".cache/codegen-"));
afterAll(() => rmSync(modules, { recursive: true }));

/** Runs the command, and gives the text of each file that it wrote. */
async function codegen(game, language, ...more) {
  const output = join(folderWith(), "new", "folder");
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const command = codegenCommand({ rooms: async () => rooms, root: resolve() });
  await command.parseAsync([game, "--language", language, "--output", output, ...more], {
    from: "user",
  });
  const names = readdirSync(output);
  expect(log.mock.lastCall[0].split("\n").sort()).toEqual(
    names.map((name) => join(output, name)).sort(),
  );
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(output, name), "utf8")]));
}

async function generatedRoot({ id, state }) {
  const compilerOptions = { experimentalDecorators: true, useDefineForClassFields: false };
  const source = (await codegen(id, "ts"))["schema.ts"];
  const file = join(modules, `${id}.mjs`);
  writeFileSync(
    file,
    transformSync(source, { loader: "ts", tsconfigRaw: { compilerOptions } }).code,
  );
  return (await import(file))[state.name];
}

const specs = rooms.map(({ game }) => game.spec);
const specOf = (game) => specs.find(({ id }) => id === game);

test.each(specs)(
  "the generated classes of $id are those of its handshake, byte for byte",
  async (spec) => {
    const Root = await generatedRoot(spec);
    expect(Uint8Array.from(Reflection.encode(new Encoder(new Root())))).toEqual(
      handshakeOf(spec.shape),
    );
  },
);

test("a client with generated classes plays a whole match, and decodes what the server meant", async () => {
  dealFrom("anywhere");
  const Root = await generatedRoot(specOf("poker-mario-kart"));
  const [ann, bo] = [await guest(url, "Ann"), await guest(url, "Bo")];
  const own = await observe(
    await ann.client.create("poker-mario-kart", { pace: 0, rules: { chips: 15 } }, Root),
  );
  const { roomId } = own.room;
  const other = await bo.joinById(roomId);
  await reach([own], other.update.step);
  await playAtRandom([own, other], seededChance(1));
  expect([own.room.state instanceof Root, own.state.over]).toEqual([true, true]);
  const comparable = ({ seats, ...rest }) => ({
    ...rest,
    seats: seats.map(({ connected, hand = [], ...seat }) => ({ ...seat, hand })),
  });
  for (const [at, { step }] of own.updates.entries()) {
    const { state } = await ann.get(`/games/poker-mario-kart/${roomId}/replay?step=${step}`);
    expect(comparable(own.states[at])).toEqual(comparable(state));
  }
});

test("they decode a map that holds several classes", async () => {
  const Root = await generatedRoot(specOf("kitchen"));
  const ann = await guest(url, "Ann");
  const own = await observe(await ann.client.create("kitchen", {}, Root));
  const reflected = await (await guest(url, "Bo")).joinById(own.room.roomId, { watch: true });
  expect(own.state.objects).toEqual(reflected.state.objects);
  const objects = [...own.room.state.objects.values()];
  expect(new Set(objects.map(({ kind }) => kind)).size).toBe(8);
  for (const object of objects) expect(object.constructor.name.toLowerCase()).toBe(object.kind);
});

test("C# classes have a namespace for each game, the wire's order, and nothing that is server-only", async () => {
  const files = await codegen("poker-mario-kart", "csharp");
  expect(Object.keys(files).sort()).toEqual(["ActiveEffect.cs", "KartSeat.cs", "KartState.cs"]);
  expect(files["KartState.cs"]).toContain("namespace Facedown.PokerMarioKart {");
  expect(files["KartState.cs"]).toMatch(/Type\(0, "string"\)]\s+public string phase/);
  expect(files["KartSeat.cs"]).toMatch(/Type\(6, "array".*\s+public \S+ hand/);
  expect(Object.values(files).join()).not.toMatch(/deck|discards|filter/);
});

test.each(["gdscript", "lua", "haxe", "c", "cpp", "java", "dart", "swift", "js"])(
  "it writes %s",
  async (language) => {
    const text = Object.values(await codegen("sandbox", language, "--namespace", "table")).join();
    expect(text).toMatch(/card_?count/i);
    expect(text).not.toMatch(/lastObject|_flight|\{\n,/);
  },
);
