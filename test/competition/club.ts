import { defineGame, one, spec } from "facedown";
import { gameRoom } from "facedown/server";
import { expect } from "vitest";
import { theHost } from "../../src/room/host.ts";
import { ADMIN_TOKEN, ask } from "../backend/studio.ts";
import { testClock } from "../support/clock.ts";
import { testServer } from "../support/server.ts";
import { Counter } from "../testing/counter.ts";

const RESULTS = {
  first: { winners: [0] },
  second: { winners: [1] },
  draw: { winners: [] },
  evens: { winners: [0, 2] },
};

/** A game of one move, in which the first seat says how it comes out. */
export function verdict(id, rules = {}) {
  const names = { id, state: Counter, seats: { min: 2, max: 4 }, phases: ["play"] };
  const play = {
    offers: () => ({ say: { result: one(Object.keys(RESULTS)) } }),
    moves: { say: ({ end }, { result }) => end(RESULTS[result]) },
  };
  return defineGame(spec({ ...names, moves: { say: {} } }), { phases: { play }, ...rules });
}

/** A server on a test clock, where any name is the token of the user `user:NAME`. */
export async function testClub(games, options = {}) {
  const clock = testClock();
  const server = await testServer({
    rooms: games.map((game) => gameRoom(game)),
    clock,
    adminToken: ADMIN_TOKEN,
    authenticate: (name) => ({ id: name, name }),
    ...options,
  });
  const { store } = theHost();
  const call = (name, at, body) => ask(server.url, name, at, body);
  const get = async (name, path) => (await call(name, `GET ${path}`)).body;
  const pending = () => store.db.selectFrom("facedown_outbox").select("id").execute();
  /** Resolves once every stored result has been taken in. */
  const settled = () => expect.poll(pending, { interval: 5, timeout: 30_000 }).toEqual([]);

  async function sit(game, id, names) {
    for (const name of names) {
      expect((await call(name, `POST /games/${game}/${id}/join`)).status).toBe(200);
    }
  }
  async function say(game, id, name, result) {
    const { turn } = await get(name, `/games/${game}/${id}/turn`);
    const move = { turn: turn.id, name: "say", args: { result } };
    expect((await call(name, `POST /games/${game}/${id}/move`, move)).status).toBe(200);
  }
  /** Seats everyone in a match that is kept for them, and has its first seat say the result. */
  async function play(game, id, result) {
    const names = (await server.admin.match(id)).seats.map(({ user }) => user.slice(5));
    await sit(game, id, names);
    await say(game, id, names[0], typeof result === "string" ? result : result(names));
    await settled();
  }
  /** Makes a rated match as a studio's backend does. */
  async function arrange(game, names, terms) {
    const players = names.map((name) => `user:${name}`);
    return (await server.admin.createMatch({ game, players, rated: true, ...terms })).id;
  }
  async function playRated(game, names, result = "first") {
    const id = await arrange(game, names);
    await play(game, id, result);
    return id;
  }
  return { ...server, clock, store, call, get, settled, sit, say, play, arrange, playRated };
}
