import { request } from "node:http";
import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { isFromDeveloper } from "../../src/server/inspect-access.ts";
import { guests } from "../room/auction.ts";
import { serverFor } from "../room/wire.ts";
import { reach } from "../support/guest.ts";
import { market } from "./market.ts";

const rooms = [gameRoom(market)];

async function privateMatch(options) {
  const { url } = await serverFor({ rooms, ...options });
  const [ada] = await guests(url, "Ada");
  const seat = await ada.create("market", { bots: 1, private: true, pace: 0 });
  await reach([seat], 2);
  const id = seat.room.roomId;
  return { url, ada, seat, id, paths: ["/inspect", `/inspect/${id}`, `/inspect/${id}/steps`] };
}

/** `fetch` will not send a `Host` of our choosing. */
const ask = (url, options) =>
  new Promise((resolve) => request(url, options, (answer) => resolve(answer.resume())).end());

test.each([
  [{}, 404, undefined],
  [{ dev: false }, 404, undefined],
  [{ dev: true }, 200, "/inspect"],
])("with %o the inspector's routes answer %i", async (options, status, header) => {
  const { url, ada, paths } = await privateMatch(options);
  for (const path of paths) expect((await ada.fetch(path)).status).toBe(status);
  const { headers } = await ask(`${url}/games`, { method: "HEAD" });
  expect(headers["facedown-inspector"]).toBe(header);
});

test("a step is shown as each seat and a spectator had it", async () => {
  const { ada, seat, id } = await privateMatch({ dev: true });
  const { offers } = seat.update.turn;
  await seat.move("trade", { goods: ["tea"], price: 2, stall: "day" });

  const { views, steps, log, whole } = await ada.get(`/inspect/${id}?step=2`);
  const maps = (state) => state.seats.map(({ goods }) => goods.at(-1));
  expect(views.map((view) => [view.seat, maps(view.state), view.offers])).toEqual([
    [0, ["map 0", undefined], offers],
    [1, [undefined, "map 1"], []],
    [null, [undefined, undefined], []],
  ]);
  expect(maps(whole)).toEqual(["map 0", "map 1"]);
  expect([steps, log.map(({ input }) => input.type)]).toEqual([3, ["sit", "bots", "move"]]);

  const [last] = (await ada.get(`/inspect/${id}`)).views;
  expect([last.before.seats[0].coins, last.state.seats[0].coins]).toEqual([0, 2]);
  expect(last.events).toEqual(seat.update.events);
  expect(await ada.get(`/inspect/${id}?step=4`)).toEqual({ error: "step: must be from 0 to 3." });
  expect((await ada.fetch("/inspect/nothing")).status).toBe(404);
});

test.each([
  ["a page of another site", { origin: "https://example.com" }],
  ["a page on another port of this machine", { origin: "http://localhost:1" }],
  ["another site's script or image", { "sec-fetch-site": "cross-site" }],
  ["a name that was pointed at this machine", { host: "localhost.example.com" }],
  ["a tunnel", { "x-forwarded-for": "127.0.0.1" }],
  ["a proxy", { forwarded: "for=203.0.113.9" }],
])("the inspector refuses %s", async (_, headers) => {
  const { url, paths } = await privateMatch({ dev: true });
  for (const path of paths) expect((await ask(url + path, { headers })).statusCode).toBe(403);
  const own = { origin: url, "sec-fetch-site": "same-origin" };
  expect((await ask(`${url}/inspect`, { headers: own })).statusCode).toBe(200);
});

test.each([
  ["::1", true],
  ["::ffff:127.0.0.1", true],
  ["192.168.1.20", false],
  ["::ffff:10.0.0.127", false],
  [undefined, false],
])("a connection from %s is the developer's: %s", (remoteAddress, allowed) => {
  const headers = { host: "localhost:2567" };
  expect(isFromDeveloper({ socket: { remoteAddress }, headers })).toBe(allowed);
});
