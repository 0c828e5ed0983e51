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
  const { url, inspectorUrl } = await serverFor({ rooms, ...options });
  const [ada] = await guests(url, "Ada");
  const seat = await ada.create("market", { bots: 1, private: true, pace: 0 });
  await reach([seat], 2);
  const id = seat.room.roomId;
  const opened = inspectorUrl && (await ask(inspectorUrl));
  const cookie = opened?.headers["set-cookie"][0].split(";")[0] ?? "";
  const paths = ["/inspect", `/inspect/${id}`, `/inspect/${id}/steps`];
  const get = async (path) => (await fetch(url + path, { headers: { cookie } })).json();
  return { url, cookie, get, seat, id, paths };
}

/** `fetch` will not send a `Host` of our choosing. */
const ask = (url, options) =>
  new Promise((resolve) => request(url, options, (answer) => resolve(answer.resume())).end());

test.each([
  [{}, 404, undefined],
  [{ dev: false }, 404, undefined],
  [{ dev: true }, 200, "/inspect"],
])("with %o the inspector's routes answer %i", async (options, status, header) => {
  const { url, cookie, paths } = await privateMatch(options);
  for (const path of paths) {
    expect((await ask(url + path, { headers: { cookie } })).statusCode).toBe(status);
  }
  const { headers } = await ask(`${url}/games`, { method: "HEAD", headers: { cookie } });
  expect(headers["facedown-inspector"]).toBe(header);
});

test("without the link's secret, a request that looks local gets nothing, as behind a plain proxy", async () => {
  const { url, cookie, paths } = await privateMatch({ dev: true });
  for (const headers of [{}, { cookie: `${cookie}x` }, { cookie: cookie.replace(/=.*/, "=") }]) {
    for (const path of [...paths, "/inspect/open", "/inspect/open?key=guess"]) {
      const answer = await ask(url + path, { headers });
      expect([answer.statusCode, answer.headers["set-cookie"]]).toEqual([403, undefined]);
    }
    const games = await ask(`${url}/games`, { method: "HEAD", headers });
    expect(games.headers["facedown-inspector"]).toBeUndefined();
  }
});

test("a step is shown as each seat and a spectator had it", async () => {
  const { get, seat, id } = await privateMatch({ dev: true });
  const { offers } = seat.update.turn;
  await seat.move("trade", { goods: ["tea"], price: 2, stall: "day" });

  const { views, steps, log, whole } = await get(`/inspect/${id}?step=2`);
  const maps = (state) => state.seats.map(({ goods }) => goods.at(-1));
  expect(views.map((view) => [view.seat, maps(view.state), view.offers])).toEqual([
    [0, ["map 0", undefined], offers],
    [1, [undefined, "map 1"], []],
    [null, [undefined, undefined], []],
  ]);
  expect(maps(whole)).toEqual(["map 0", "map 1"]);
  expect([steps, log.map(({ input }) => input.type)]).toEqual([3, ["sit", "bots", "move"]]);

  const [last] = (await get(`/inspect/${id}`)).views;
  expect([last.before.seats[0].coins, last.state.seats[0].coins]).toEqual([0, 2]);
  expect(last.events).toEqual(seat.update.events);
  expect(await get(`/inspect/${id}?step=4`)).toMatchObject({ error: "step: must be from 0 to 3." });
  expect(await get("/inspect/nothing")).toMatchObject({ error: 'There is no match "nothing".' });
});

test.each([
  ["a page of another site", { origin: "https://example.com" }],
  ["a page on another port of this machine", { origin: "http://localhost:1" }],
  ["another site's script or image", { "sec-fetch-site": "cross-site" }],
  ["a name that was pointed at this machine", { host: "localhost.example.com" }],
  ["a tunnel", { "x-forwarded-for": "127.0.0.1" }],
  ["a proxy", { forwarded: "for=203.0.113.9" }],
])("the inspector refuses %s", async (_, more) => {
  const { url, cookie, paths } = await privateMatch({ dev: true });
  const headers = { cookie, ...more };
  for (const path of paths) expect((await ask(url + path, { headers })).statusCode).toBe(403);
  const own = { cookie, origin: url, "sec-fetch-site": "same-origin" };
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
