import { ArraySchema, defineGame, filter, GameState, Seat, spec, type } from "facedown";
import { gameRoom } from "facedown/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { theHost } from "../../src/room/host.ts";
import { testClock } from "../support/clock.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { AddingRoom, StakedRoom } from "./games.ts";
import { twoAt } from "./table.ts";

/** Its filter forgets spectators while the count is 1. */
class Careless extends GameState {
  @type([Seat]) seats = new ArraySchema<Seat>();
  @filter((viewer, state) => state.count !== 1 || state.seats[viewer].seat >= 0)
  @type("uint8")
  count = 0;
}

const careless = defineGame(
  spec({ id: "careless", state: Careless, seats: 2, phases: ["play"], moves: { add: {} } }),
  {
    phases: {
      play: { offers: () => ({ add: true }), moves: { add: ({ state }) => void state.count++ } },
    },
  },
);

const clock = testClock();
const { url } = await testServer({ rooms: [AddingRoom, StakedRoom, gameRoom(careless)], clock });
const { store, log } = theHost();

function spyOn(object, method) {
  const spy = vi.spyOn(object, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test("a room stays open for someone whose reservation runs out while their seat is stored", async () => {
  const [ann, bob] = await Promise.all([guest(url, "Ann"), guest(url, "Bob")]);
  const { room } = await ann.create("adding");
  const write = store.write.bind(store);
  spyOn(store, "write").mockImplementationOnce(async (sitting) => {
    await room.leave();
    await clock.advance(130_000);
    return write(sitting);
  });
  const second = await bob.joinById(room.roomId);
  expect(await second.act("resign")).toEqual({ step: 3 });
});

test("a filter that throws on a delayed step costs spectators only that step", async () => {
  const errors = spyOn(log, "error");
  const { seats, id } = await twoAt(url, "careless", { spectatorDelay: 0.2 });
  const cy = await guest(url, "Cy");
  for (const step of [3, 4]) expect(await seats[0].move("add")).toEqual({ step });
  const watcher = await cy.joinById(id, { watch: true });
  await clock.advance(200);
  await watcher.until(({ update }) => update.step === 4);
  expect(watcher.state.count).toBe(2);
  expect(errors.mock.lastCall[0]).toMatchObject({ match: id, fault: expect.any(TypeError) });
});

test("chips that move while /me is read are counted once", async () => {
  const { ann, seats } = await twoAt(url, "staked");
  const executor = store.db.getExecutor();
  const execute = executor.executeQuery.bind(executor);
  let resigned = null;
  spyOn(executor, "executeQuery").mockImplementation(async (query, ...rest) => {
    const result = await execute(query, ...rest);
    if (query.sql.includes('from "wallets"')) resigned ??= await seats[1].act("resign");
    return result;
  });
  expect(await ann.get("/me")).toMatchObject({ balance: 9900, atTables: 100 });
  expect(resigned).toEqual({ step: 3 });
  expect(await ann.get("/me")).toMatchObject({ balance: 10_100, atTables: 0 });
});
