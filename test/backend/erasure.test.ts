import { readFileSync } from "node:fs";
import { join } from "node:path";
import { defineGame } from "facedown";
import { gameRoom } from "facedown/server";
import { describe, expect, test } from "vitest";
import { audit } from "../../src/replay/audit.ts";
import { theHost } from "../../src/room/host.ts";
import { claiming, giving } from "../bank/games.ts";
import { declared, rules } from "../engine/flea-market.ts";
import { adding } from "../recovery/adding.ts";
import { isLoaded } from "../recovery/table.ts";
import { guests } from "../room/auction.ts";
import { serverFor } from "../room/wire.ts";
import { folderWith } from "../support/command.ts";
import { reach } from "../support/guest.ts";
import { needing, testPostgres } from "../support/services.ts";
import { everyRow } from "./rows.ts";
import { ask } from "./studio.ts";

const postgres = await testPostgres();
const NAME = "Quillfeather";

/** Its rules copy a name into the state, and so into every checksum. */
const naming = defineGame(declared, {
  ...rules,
  chat: undefined,
  setup(context) {
    rules.setup(context);
    context.state.onOffer = `A portrait of ${context.players[0].name}`;
  },
});
const games = [claiming, giving, naming, adding("adding")];

async function erasesEverywhere(databaseUrl) {
  const onEvent = () => Promise.reject(new Error("Not now"));
  const { url, admin } = await serverFor({
    rooms: games.map((game) => gameRoom(game)),
    databaseUrl,
    onEvent,
    limits: { messagesPerSecond: 1000 },
  });
  const [gone, bo] = await guests(url, NAME, "Bo");
  async function begun(game, options) {
    const own = await gone.create(game, { seats: 2, ...options });
    const other = await bo.joinById(own.room.roomId);
    await reach([own], other.update.step);
    await own.request("chat", `I am ${NAME}`);
    await other.request("chat", "Hello");
    return { game, id: own.room.roomId, own, other };
  }
  const [won, cash, named, long] = [
    await begun("claiming"),
    await begun("giving"),
    await begun("flea-market"),
    await begun("adding"),
  ];
  await won.own.move("win");
  await cash.own.move("give", { amount: 30 });
  for (let move = 0; move < 110; move++) {
    await reach(
      [long.own, long.other],
      (await [long.own, long.other][move % 2].move("add", { amount: 1 })).step,
    );
  }
  const watched = await bo.create("claiming");
  await (await gone.joinById(watched.room.roomId, { watch: true })).request("chat", "Only looking");
  const held = await begun("claiming");
  for (const { room } of [held.own, held.other]) await room.leave();
  await expect.poll(() => isLoaded(held.id)).toBe(false);
  const { store } = theHost();
  const mark = (hold) =>
    store.db.updateTable("matches").set({ hold }).where("id", "=", held.id).execute();
  await mark(JSON.stringify({ since: 0, problem: "", hosts: [] }));

  const exported = await gone.get("/me/export");
  expect([exported.matches.length, exported.chat.length, exported.ledger.at(-1).kind]).toEqual([
    5,
    6,
    "grant",
  ]);
  expect(JSON.stringify(exported)).not.toMatch(/Hello|"cup/);
  expect(await everyRow()).toContain(NAME);
  expect((await ask(url, gone.token, "DELETE /me")).status).toBe(204);

  expect((await gone.fetch("/me")).status).toBe(401);
  await mark(null);
  for (const { game, id } of [won, cash, named, long, held]) {
    const back = await bo.joinById(id, { rejoin: true });
    const path = `/games/${game}/${id}`;
    const seen = await Promise.all(
      [`${path}/replay?step=2`, `${path}/replay`, `${path}/events`, path].map(bo.get),
    );
    expect(seen[0].state.seats.map(({ name }) => name)).toEqual(["Former player", "Bo"]);
    expect(JSON.stringify([seen, back.state])).not.toContain(NAME);
    expect(await bo.get(`${path}/chat`)).toMatchObject([{ text: "Hello" }]);
    await back.room.leave();
  }
  await expect
    .poll(() => isLoaded(long.id) && theHost().runtime.runners.get(long.id).state !== "live")
    .toBe(false);
  expect(await everyRow()).not.toMatch(/Quillfeather|Only looking/);
  expect([await admin.findUsers("Quill"), (await audit(store, games)).problem]).toEqual([
    [],
    undefined,
  ]);
  expect((await bo.get(`/games/adding/${long.id}`)).result).toMatchObject({ winners: [1] });
}

describe("on SQLite", () => {
  test("erasure leaves no name or chat, and overwrites what it deletes, while others' replays work", async () => {
    const file = join(folderWith(), "test.db");
    await erasesEverywhere(`sqlite:${file}`);
    for (const path of [file, `${file}-wal`])
      expect(readFileSync(path, "latin1").includes("Only looking")).toBe(false);
  });
});

needing("postgres")("on PostgreSQL", () => {
  test("erasure leaves no name or chat, while others' replays work", async () => {
    await erasesEverywhere(await postgres.database());
  });
});
