import { expect } from "vitest";
import { game as ticTacToe } from "../../examples/tic-tac-toe.ts";
import { audit } from "../../src/replay/audit.ts";
import { ADMIN_TOKEN, ask } from "../backend/studio.ts";

const GAME = "tic-tac-toe";
const POLL = { timeout: 30_000 };

/** Four users, two on each process, go through the rated queue and then a tournament. */
export async function competeAcross(pair, studio) {
  const admin = async (at, body) => (await ask(pair.processes[0].url, ADMIN_TOKEN, at, body)).body;
  const users = await Promise.all(
    [0, 1, 2, 3].map(async (at) => {
      const token = await studio.token(`rival${at}`);
      return async (route, body) =>
        (await ask(pair.processes[at % 2].url, token, route, body)).body;
    }),
  );
  /** Whoever has the first seat resigns. */
  async function play(user, id) {
    const { seat } = await user(`POST /games/${GAME}/${id}/join`);
    await user(`GET /games/${GAME}/${id}/turn?wait=30`);
    if (seat === 0) await user(`POST /games/${GAME}/${id}/act`, { id: 1, name: "resign" });
  }
  const played = () =>
    Promise.all(users.map(async (user) => (await user("GET /me/ratings"))[0]?.played));

  const found = await Promise.all(
    users.map((user) => user(`POST /games/${GAME}/find`, { rated: true })),
  );
  expect(new Set(found.map(({ id }) => id)).size).toBe(2);
  await Promise.all(users.map((user, at) => play(user, found[at].id)));
  await expect.poll(played, POLL).toEqual([1, 1, 1, 1]);
  const page = await users[0](`GET /leaderboards/${GAME}?after=344_0`);
  expect(page.map(({ rank, mu }) => [rank, mu.toFixed(3)])).toEqual(
    [3, 3].map((it) => [it, "22.365"]),
  );

  const order = { game: GAME, name: "Cup", format: "swiss", maxPlayers: 4, fee: 100 };
  const { id } = await admin("POST /admin/tournaments", order);
  const path = `/tournaments/${id}/entry`;
  await Promise.all([...users, ...users].map((user) => user(`POST ${path}`)));
  for (const round of [1, 2]) {
    await expect.poll(() => users[0](`GET ${path}`), POLL).toMatchObject({ round });
    await Promise.all(users.map(async (user) => play(user, (await user(`GET ${path}`)).match)));
  }
  await expect.poll(() => users[1](`GET ${path}`), POLL).toMatchObject({ tournament: "over" });
  expect(await played()).toEqual([3, 3, 3, 3]);
  const { standings } = await admin(`GET /admin/tournaments/${id}`);
  expect(standings.map(({ prize }) => prize)).toEqual([400, 0, 0, 0]);
  expect(
    (await admin(`GET /admin/users/${standings[2].user}/export`)).ratings[0].history,
  ).toHaveLength(3);
  await admin(`POST /admin/users/${standings[0].user}/ban`);
  await admin(`DELETE /admin/users/${standings[1].user}`);
  const left = (await ask(pair.processes[1].url, undefined, `GET /leaderboards/${GAME}`)).body;
  expect([left.length, left[0].rank]).toEqual([2, 1]);
  expect((await audit(pair.store, [ticTacToe])).problem).toBeUndefined();
}
