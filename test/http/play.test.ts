import { join } from "node:path";
import { seededChance } from "facedown";
import { gameRoom, serve } from "facedown/server";
import { describe, expect, onTestFinished, test } from "vitest";
import { PokerMarioKartRoom } from "../../rooms/poker-mario-kart/room.ts";
import { randomMove } from "../../src/engine/offers.ts";
import { theHost } from "../../src/room/host.ts";
import { setRestrictions } from "../../src/store/users.ts";
import { ask } from "../backend/studio.ts";
import { fleaMarket } from "../engine/flea-market.ts";
import { AddingRoom } from "../recovery/games.ts";
import { guests } from "../room/auction.ts";
import { serverFor } from "../room/wire.ts";
import { testClock } from "../support/clock.ts";
import { folderWith } from "../support/command.ts";
import { guest } from "../support/guest.ts";
import { closeServer } from "../support/server.ts";

/** Ann plays over HTTP against Bo, who has a socket. */
async function table(game = "adding", options = {}, Room = AddingRoom) {
  const clock = testClock();
  const { url } = await serverFor({ rooms: [Room, gameRoom(fleaMarket)], clock });
  const [ann, bo] = await guests(url, "Ann", "Bo");
  const { id, seat } = (await ask(url, ann.token, `POST /games/${game}`, { seats: 2, ...options }))
    .body;
  const call = (at, body, token = ann.token) =>
    ask(url, token, at.replace(" ", ` /games/${game}/${id}`), body);
  const socket = await bo.joinById(id);
  const runner = () => theHost().runtime.runners.get(id);
  const { id: user } = await ann.get("/me");
  async function move(name = "add", args = { amount: 1 }) {
    const { body } = await call("POST /move", {
      turn: (await call("GET /turn")).body.turn.id,
      name,
      args,
    });
    await socket.until(({ update }) => update.step === body.step);
    return body.step;
  }
  const waits = (waiting = true) => expect.poll(() => runner().polls.isWaiting(user)).toBe(waiting);
  return { url, clock, ann, id, seat, call, socket, runner, move, waits };
}

describe("a poll", () => {
  test("answers at once in the caller's turn, and otherwise when it comes, with the events since", async () => {
    const { call, socket, move, waits, seat } = await table();
    const { body } = await call("GET /turn?wait=50&after=0");
    expect([seat, body]).toMatchObject([
      0,
      { step: 2, seat: 0, waiting: [0], state: { count: 0 } },
    ]);
    expect(body.events.map(({ name }) => name)).toEqual(["Ann", "Bo"]);
    const polling = call(`GET /turn?wait=50&after=${await move()}`);
    await waits();
    await socket.move("add", { amount: 5 });
    expect((await polling).body).toMatchObject({
      step: 4,
      events: [],
      state: { count: 6 },
      turn: { offers: [{ name: "add" }] },
    });
  });

  test("ends after its wait, at the end of the game, and with its caller", async () => {
    const { url, ann, id, call, socket, move, waits, clock } = await table();
    await move();
    const patient = call("GET /turn?wait=3");
    await waits();
    await clock.advance(3000);
    expect((await patient).body.turn).toBeNull();

    const caller = new AbortController();
    const headers = { authorization: `Bearer ${ann.token}` };
    fetch(`${url}/games/adding/${id}/turn?wait=50`, { headers, signal: caller.signal }).catch(
      () => {},
    );
    await waits();
    caller.abort();
    await waits(false);

    const last = call("GET /turn?wait=9999&after=3");
    await waits();
    await socket.act("resign");
    expect((await last).body.events.map(({ type }) => type)).toEqual(["resigned", "gameOver"]);
  });

  test("returns for an answer out of turn, and shows a spectator no secret", async () => {
    const { call, socket, move, waits } = await table("flea-market");
    await move("done", {});
    const polling = call("GET /turn?wait=50");
    await waits();
    await socket.move("cry", { words: "Hats" });
    const { turn, state, step } = (await polling).body;
    expect([turn.optional, state.seats.map(({ hand }) => hand.length)]).toEqual([true, [2, 0]]);
    // A caller who leaves the question unanswered waits for the next step.
    const declining = call(`GET /turn?wait=50&after=${step}`);
    await waits();
    await socket.move("done", {});
    expect((await declining).body.step).toBe(step + 1);
    const watching = (await call("GET /turn", undefined, null)).body;
    expect([watching.seat, JSON.stringify(watching).includes("cup")]).toEqual([null, false]);
  });

  test("ends when another process revokes its token, even if it is renewed meanwhile", async () => {
    const { ann, call, move, waits, runner, clock } = await table();
    await move();
    const polling = call("GET /turn?wait=50");
    await waits();
    const { id } = await ann.get("/me");
    await setRestrictions(theHost().store.db, id, { revoked_at: Date.now() });
    // The request goes on waiting at the next runner, as it does at another process's every so often.
    await runner().close("lost");
    await expect.poll(() => runner()?.polls.isWaiting(id)).toBe(true);
    await clock.advance(50_000);
    expect((await polling).body.code).toBe("bad-token");
  });

  test("keeps a spectator as far behind as the match asks", async () => {
    const { call, move, clock } = await table("adding", { spectatorDelay: 2 });
    await move();
    expect((await call("GET /turn?after=0", undefined, null)).body).toMatchObject({
      step: 0,
      events: [],
    });
    await clock.advance(2000);
    expect((await call("GET /turn?after=0", undefined, null)).body).toMatchObject({
      step: 3,
      events: { length: 2 },
    });
  });
});

test("a caller who polls is present, and their match stays loaded, until a minute after they stop", async () => {
  const { call, socket, runner, clock } = await table("adding", { turnSeconds: 40 });
  const loaded = runner();
  await clock.advance(40_000);
  expect(socket.state.seats[0]).toMatchObject({ connected: true, status: "playing" });
  expect((await call("POST /act", { id: 1, name: "pause" })).status).toBe(200);
  await socket.act("pause");
  await socket.room.leave();
  await clock.advance(59_000);
  expect(runner()).toBe(loaded);
  await clock.advance(2000);
  await expect.poll(runner).toBeUndefined();
});

test("requests have the socket's answers and refusal codes", async () => {
  const { url, call, move, socket } = await table();
  const [cy] = await guests(url, "Cy");
  const { id: turn } = (await call("GET /turn")).body.turn;
  const codeOf = async (...request) =>
    call(...request).then(({ status, body }) => `${status} ${body.code}`);
  const add = { turn, name: "add", args: { amount: 1 } };
  expect([
    await codeOf("POST /move", { ...add, args: { amount: 10 } }),
    await codeOf("POST /move", { ...add, name: "take" }),
    await codeOf("POST /move", { ...add, turn: turn + 1 }),
    await codeOf("POST /move", add, cy.token),
    await codeOf("POST /move", add, null),
    await codeOf("POST /move", { ...add, pad: "x".repeat(20_000) }),
    await codeOf("POST /join", {}, cy.token),
    await codeOf("GET /turn?wait=soon"),
  ]).toEqual([
    "400 bad-args",
    "400 unknown-move",
    "409 stale-turn",
    "403 not-seated",
    "401 unauthorized",
    "413 past-limit",
    "409 match-full",
    "400 bad-option",
  ]);
  const step = await move();
  expect([
    (await call("POST /move", add)).body,
    await codeOf("POST /move", { ...add, turn: 1 }),
  ]).toEqual([{ step }, "409 not-your-turn"]);
  await call("POST /chat", { text: "Your go" });
  await socket.until(({ chat }) => chat[0]?.seat === 0);
  await socket.act("resign");
  expect(await codeOf("POST /act", { id: 1, name: "resign" })).toBe("409 game-over");
  expect((await call("POST /rematch")).body).toMatchObject({ seat: 0 });
});

test.each([
  class extends AddingRoom {
    static async onAuth(_token, { extra }) {
      return extra === "please";
    }
  },
  class extends AddingRoom {
    onAuth(_client, { extra }) {
      return extra === "please";
    }
  },
])("a room's own onAuth %# decides who comes in over HTTP too", async (Room) => {
  const { url } = await serverFor({ rooms: [Room] });
  const find = (extra) => ask(url, null, "POST /games/adding/find", { extra });
  const { body: first } = await find("please");
  expect([
    (await find("now")).body.code,
    (await ask(url, null, `POST /games/adding/${first.id}/join`)).status,
  ]).toEqual(["not-admitted", 403]);
  expect((await find("please")).body).toEqual({ id: first.id, seat: 1, token: expect.any(String) });

  const path = `/games/adding/${first.id}`;
  const { token } = await guest(url, "Eve");
  const look = async (who) =>
    [
      await ask(url, who, `GET ${path}/turn`),
      await ask(url, who, `GET ${path}/chat`),
      await ask(url, who, `POST ${path}/chat`, { text: "Hello" }),
    ].map(({ status }) => status);
  expect(await look(token)).toEqual([403, 403, 403]);
  await ask(url, token, `POST ${path}/join`, { watch: true, extra: "please" });
  expect([...(await look(token)), ...(await look(first.token))]).toEqual(Array(6).fill(200));
});

test("a script finishes Poker Mario Kart against a socket, across a restart, sending all twice", async () => {
  const settings = {
    rooms: [PokerMarioKartRoom],
    databaseUrl: `sqlite:${join(folderWith(), "test.db")}`,
    port: 0,
    logLevel: "silent",
  };
  let server = await serve(settings);
  onTestFinished(() => closeServer(server));
  const [ann, bo] = await guests(server.url, "Ann", "Bo");
  const received = [];
  async function twice(at, body, headers) {
    const send = () =>
      ask(server.url, ann.token, at.replace(" ", " /games/poker-mario-kart"), body, headers);
    const [one, other] = await Promise.all([send(), send()]);
    if (at.startsWith("POST")) expect([one.status, other]).toEqual([200, one]);
    received.push(one.body, other.body);
    return other.body;
  }
  const { id } = await twice(
    "POST ",
    { pace: 0, rules: { anteStep: 5 } },
    { "idempotency-key": "one" },
  );
  const chance = seededChance(1);
  async function playBySocket() {
    const seen = await (await guest(server.url, "", bo.token)).joinById(id);
    void (async () => {
      for (let answered = null; !seen.closed && !seen.state.over; ) {
        await seen.until(
          ({ update, closed, state }) =>
            closed || state.over || (update.turn && update.turn.id !== answered),
        );
        if (!seen.update.turn || seen.closed) continue;
        answered = seen.update.turn.id;
        const { name, args } = randomMove(seen.update.turn.offers, chance);
        await seen.move(name, args).catch(() => {});
      }
    })();
  }
  await playBySocket();
  const types = [];
  let last = { step: 0, state: {} };
  for (let moves = 0; !last.state.over; moves++) {
    if (moves === 3) {
      await closeServer(server);
      server = await serve(settings);
      expect(await twice(`POST /${id}/join`)).toEqual({ id, seat: 0 });
      await playBySocket();
    }
    last = await twice(`GET /${id}/turn?wait=30&after=${last.step}`);
    types.push(...last.events.map(({ type }) => type));
    if (last.turn)
      await twice(`POST /${id}/move`, {
        turn: last.turn.id,
        ...randomMove(last.turn.offers, chance),
      });
  }
  const turns = received.filter(({ turn }) => turn);
  const handSizes = (seat) => new Set(turns.map(({ state }) => state.seats[seat].hand.length));
  expect([handSizes(0).has(5), handSizes(1)]).toEqual([true, new Set([0])]);
  expect(types.filter((type) => type === "roundOver")).toHaveLength(last.state.round);
  expect((await ask(server.url, ann.token, "GET /me/matches")).body).toMatchObject([
    { status: "over" },
  ]);
});

test("a search that is sent twice under one key takes one seat", async () => {
  const { url } = await serverFor({ rooms: [AddingRoom] });
  const [ann, bo] = await guests(url, "Ann", "Bo");
  const { room } = await bo.joinOrCreate("adding");
  const find = () => ask(url, ann.token, "POST /games/adding/find", {}, { "idempotency-key": "k" });
  const answers = [...(await Promise.all([find(), find()])), await find()];
  expect(answers.map(({ body }) => body)).toEqual(Array(3).fill({ id: room.roomId, seat: 1 }));
});
