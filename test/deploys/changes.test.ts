import { ArraySchema, defineGame, GameState, one, plain, Schema, Seat, spec, type } from "facedown";
import { describe, expect, test } from "vitest";
import { preflight } from "../../src/replay/preflight.ts";
import { Replay } from "../../src/replay/replay.ts";
import { voidMatch } from "../../src/runner/hold.ts";
import { adding } from "../recovery/adding.ts";
import { add, attach, testProcess } from "../runner/process.ts";

/** A match with some moves made, which the process then unloads. `deploy` changes its rules. */
async function stored(game, moves, options) {
  const process = await testProcess(game);
  const { runner, id } = await process.twoPlaying(options);
  for (let made = 0; made < moves; made++) await add(runner);
  await runner.close("shutdown");
  return {
    ...process,
    id,
    deploy: (next) => Object.assign(process.runtime.games.get(game.spec.id), { game: next }),
    async load() {
      await process.runtime.call(id, { type: "summary" });
      return process.runtime.runners.get(id);
    },
  };
}

describe("a new field needs no new version", () => {
  /** Each move puts a card on the table, and another in a pile that is never sent. */
  function cards(added = {}) {
    class Card extends (added.Card ?? Schema) {
      @type("uint8") rank = 1;
    }
    class Player extends (added.Player ?? Seat) {}
    class Table extends (added.Table ?? GameState) {
      @type([Player]) seats = new ArraySchema();
      @type("uint16") count = 0;
      @type([Card]) shown = new ArraySchema();
      pile = [];
    }
    const onAdd = ({ state }) => [state.shown.push(plain(Card)), state.pile.push(plain(Card))];
    return adding("cards", { onAdd, declared: { state: Table } });
  }
  class Table extends GameState {
    @type("int8") last = -1;
    notes = { seen: [1, 2] };
  }
  class Player extends Seat {
    @type("uint16") count = 7;
  }
  class Card extends Schema {
    @type("string") back = "red";
  }
  const CHANGES = {
    "in the state": { Table },
    "in a seat, by a name that the state has": { Player },
    "in a class that is also kept where nothing is sent": { Card },
  };

  test.each(Object.keys(CHANGES))("%s, and the old code can come back", async (name) => {
    const before = cards();
    const { deploy, load } = await stored(before, 101);
    deploy(cards(CHANGES[name]));
    const runner = await load();
    expect(await add(runner)).toEqual({ step: 104 });
    await runner.close("shutdown");
    deploy(before);
    expect((await load()).match.state.count).toBe(102);
  });

  test("also in a match that 0.1.0 stored, once this version has loaded it", async () => {
    const { store, deploy, load } = await stored(cards(), 2);
    const { origin } = await store.db.selectFrom("matches").select("origin").executeTakeFirst();
    const bare = JSON.stringify({ ...JSON.parse(origin), coverage: undefined });
    await store.db.updateTable("matches").set({ origin: bare }).execute();
    await (await load()).close("shutdown");
    deploy(cards(CHANGES["in the state"]));
    expect((await load()).match.state).toMatchObject({ count: 2, last: -1 });
  });
});

test.each([
  [["text"], "live"],
  [[], 527],
])("with wording %j, a match whose `text` is reworded is %s", async (wording, outcome) => {
  const saying = (text) =>
    adding("words", { wording, onAdd: ({ state }) => Object.assign(state.hidden, { text }) });
  const { deploy, load } = await stored(saying("Added"), 1);
  deploy(saying("It was added."));
  expect(
    await load().then(
      ({ state }) => state,
      ({ code }) => code,
    ),
  ).toBe(outcome);
});

describe("a held match", () => {
  const changed = adding("adding", { onAdd: ({ state }) => state.count++ });

  test.each([
    ["whose rules have changed", ({ deploy }) => deploy(changed)],
    ["whose game is missing", ({ runtime }) => runtime.games.clear()],
  ])("%s is found at its deadline, and its clock stops", async (_name, breakIt) => {
    const game = adding("adding");
    const match = await stored(game, 1, { turnSeconds: 10, idleSeconds: 20 });
    const { clock, store, id, runtime, log, load, inputsOf } = match;
    const hosted = { ...runtime.games.get("adding") };
    breakIt(match);
    await clock.advance(4000);
    await expect(load()).rejects.toMatchObject({ code: 527 });
    await clock.advance(60_000);
    expect(log.error).toHaveBeenCalledOnce();
    expect(await store.match(id)).toMatchObject({ status: "playing", host: null });

    runtime.games.set("adding", hosted);
    await load();
    await clock.advance(5900);
    expect(await inputsOf(id)).toEqual(["sit", "sit", "move"]);
    await clock.advance(1200);
    expect((await inputsOf(id)).at(-1)).toBe("timeout");
    expect((await store.match(id)).hold).toBeNull();
  });

  test("is replayed again only so often, however many ask for it", async () => {
    let replays = 0;
    const { deploy, load } = await stored(adding("adding"), 1);
    deploy(adding("adding", { onAdd: ({ state }) => [state.count++, replays++] }));
    for (let asked = 0; asked < 200; asked++)
      await expect(load()).rejects.toMatchObject({ code: 527 });
    expect(replays).toBeLessThan(100);
  });

  test("is the only kind that can be voided", async () => {
    const { store, id } = await stored(adding("adding"), 1);
    await expect(voidMatch(store, id)).rejects.toThrow("is not held");
    await expect(voidMatch(store, "none")).rejects.toThrow('There is no match "none"');
  });
});

describe("migrate", () => {
  const doubling = (migrate, more) =>
    adding("adding", {
      version: 2,
      onAdd: ({ state }, amount) => (state.count += amount),
      migrate,
      ...more,
    });
  const double = ({ state }) => (state.count *= 2);

  test("starts from the last position, between snapshots, and runs once", async () => {
    const { deploy, load, store, id } = await stored(adding("adding"), 130, { spectatorDelay: 60 });
    deploy(doubling(double));
    const runner = await load();
    expect(runner.match.state).toMatchObject({ count: 260, step: 133 });
    expect(runner.watched.match.state).toMatchObject({ count: 0, step: 0 });
    await add(runner);
    await runner.close("shutdown");

    const later = doubling(undefined);
    deploy(later);
    expect((await load()).match.state).toMatchObject({ count: 262, step: 134 });
    const replay = (user) =>
      new Replay(store, later, row, user, Date.now(), new AbortController().signal);
    const row = await store.match(id);
    expect(await replay("ann").at(120)).toMatchObject({ step: 133, state: { count: 260 } });
    expect(await replay(undefined).at(undefined)).toMatchObject({ step: 0, steps: 0 });
  });

  test.each([
    ["throws", doubling(({ state }) => state.none.left), "throws, or leaves a state"],
    ["leaves a value that does not fit", doubling(({ state }) => (state.count = -1)), "throws, or"],
    ["names no phase", doubling(({ state }) => (state.phase = "gone")), "throws, or leaves"],
    [
      "breaks an invariant",
      doubling(double, { invariants: { small: ({ state }) => state.count < 4 } }),
      'breaks the invariant "small"',
    ],
  ])("that %s holds the match, as preflight says it would", async (_name, next, problem) => {
    const game = adding("adding");
    const { deploy, load, store } = await stored(game, 3);
    const [{ failures }] = await preflight(store, [next], 0, () => {});
    expect(failures[0].error.problem).toContain(`after step 5, "migrate" ${problem}`);
    deploy(next);
    await expect(load()).rejects.toMatchObject({ code: 527 });
    deploy(game);
    expect((await load()).match.state).toMatchObject({ count: 3, step: 5 });
  });

  test("is tried by preflight on a match that a running server has loaded", async () => {
    const { store, twoPlaying } = await testProcess(adding("adding"));
    await add((await twoPlaying()).runner);
    const trials = (migrate) => preflight(store, [doubling(migrate)], 0, () => {});
    expect(await trials(double)).toMatchObject([{ migrated: 1, failures: [] }]);
    expect((await trials(({ state }) => state.none.left))[0].failures).toHaveLength(1);
  });

  test("never starts from a position that later moves have passed", async () => {
    const { deploy, load, store, id } = await stored(adding("adding"), 3);
    const position = await store.lastPosition(id);
    const runner = await load();
    await add(runner);
    await runner.close("shutdown");
    await store.db.updateTable("last_positions").set(position).execute();
    deploy(doubling(double));
    await expect(load()).rejects.toMatchObject({ code: 527 });
  });

  test("keeps a sealed choice that is still legal, and asks again for one that is not", async () => {
    const names = { id: "sealed", state: adding("any").spec.state, seats: 3, phases: ["pick"] };
    const picking = (of, more) =>
      defineGame(spec({ ...names, moves: { pick: {} } }), {
        phases: { pick: { offers: () => ({ pick: { n: one(of) } }), sealed() {}, next: "pick" } },
        ...more,
      });
    const { runtime, create } = await testProcess(picking([1, 2]));
    const runner = await create();
    for (const name of ["ann", "bob", "cy"]) await attach(runner, name);
    for (const seat of [0, 1]) {
      await runner.submit(() => ({ type: "move", seat, name: "pick", args: { n: seat + 1 } }));
    }
    await runner.close("shutdown");
    runtime.games.get("sealed").game = picking([1, 3], { version: 2, migrate() {} });
    expect(await runtime.call(runner.id, { type: "summary" })).toMatchObject({
      summary: { waiting: [1, 2] },
    });
  });
});
