import { expect, test } from "vitest";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { AuctionRoom, ClubRoom, startAuction } from "./auction.ts";

const { url } = await testServer({ rooms: [AuctionRoom, ClubRoom] });
const get = async (path) => (await fetch(url + path)).json();
const ids = (summaries) => summaries.map(({ id }) => id);

test("/healthz answers 200", async () => {
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
});

test("/games describes each game, with its rules as a JSON Schema", async () => {
  expect(await get("/games")).toMatchObject([
    {
      id: "auction",
      name: "auction",
      seats: { min: 2, max: 4 },
      turnBased: true,
      rules: { type: "object", properties: { top: { type: "integer", minimum: 1, default: 9 } } },
    },
    { id: "club" },
  ]);
});

test("pages hold each public match once, though more are made in between", async () => {
  const ada = await guest(url, "Ada");
  const create = async (options) => (await ada.create("club", options)).room.roomId;
  const made = await Promise.all(Array.from({ length: 23 }, () => create()));
  await create({ private: true });
  expect(await get("/games/club")).toHaveLength(20);

  const pages = [];
  for (let next = `${url}/games/club?limit=10`; next; ) {
    const response = await fetch(next);
    pages.push(await response.json());
    const link = /^<(.*)>; rel="next"$/.exec(response.headers.get("link"));
    next = link && new URL(link[1], next);
    await create();
  }
  expect(pages.map(({ length }) => length)).toEqual([10, 10, 3]);
  expect(ids(pages.flat()).sort()).toEqual(made.sort());
  const times = pages.flat().map(({ createdAt }) => createdAt);
  expect(times).toEqual(times.toSorted((one, other) => other - one));
});

test("a match moves from list to list, and its summary is up to date", async () => {
  const waiting = (await (await guest(url, "Di")).create("auction")).room.roomId;
  const { id, ada, bid } = await startAuction(url);
  const lists = () =>
    Promise.all(
      ["waiting", "playing", "over"].map(async (s) => ids(await get(`/games/auction?status=${s}`))),
    );
  expect(await lists()).toEqual([[waiting], [id], []]);
  await bid();
  expect(await get(`/games/auction/${id}`)).toMatchObject({
    id,
    game: "auction",
    status: "playing",
    step: 4,
    free: 0,
    waiting: [0],
    seats: [{ name: "Ada" }, { name: "Bo" }],
    result: null,
  });
  await ada.move("stop");
  expect(await lists()).toEqual([[waiting], [], [id]]);
  expect((await fetch(`${url}/games/club/${id}`)).status).toBe(404);
});

test.each([
  ["/games/chess", 404, 'no game "chess"'],
  ["/games/constructor", 404, "no game"],
  ["/games/auction/nowhere", 404, 'no match "nowhere"'],
  ["/games/auction/nowhere/replay", 404, "no match"],
  ["/games/auction?limit=0", 400, "limit:"],
  ["/games/auction?limit=101", 400, "limit:"],
  ["/games/auction?limit=1&limit=2", 400, "limit:"],
  ["/games/auction?after=';--", 400, "after:"],
  ["/games/auction?status=secret", 400, "status:"],
  ["/games/%zz", 400, "malformed"],
  ["/me", 401, "Bearer"],
  ["/nothing", 404, "nothing at this address"],
])("%s gives %i and says why", async (path, status, cause) => {
  const response = await fetch(url + path);
  expect([response.status, (await response.json()).error]).toEqual([
    status,
    expect.stringContaining(cause),
  ]);
});

test("a page on another origin may call with a token", async () => {
  const headers = { origin: "https://games.example", "access-control-request-method": "POST" };
  const response = await fetch(`${url}/matchmake/create/auction`, { method: "OPTIONS", headers });
  expect(response.headers.get("access-control-allow-origin")).toBe("https://games.example");
  expect(response.headers.get("access-control-allow-headers")).toContain("Authorization");
});
