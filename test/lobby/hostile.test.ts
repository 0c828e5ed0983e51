import { Protocol } from "@colyseus/core";
import { gameRoom } from "facedown/server";
import fc from "fast-check";
import { expect, test } from "vitest";
import { guests } from "../room/auction.ts";
import {
  bareSocket,
  messageFrame,
  requestFrame,
  reserve,
  roomOf,
  serverFor,
} from "../room/wire.ts";
import { enterLobby } from "./lobby.ts";
import { market } from "./market.ts";

const rooms = [gameRoom(market)];
const PAST_LIMIT = 4102;
const bareReader = async (url, options) =>
  bareSocket(url, await reserve(url, "joinOrCreate", "lobby"), options);

const BAD_FILTERS = [
  ["a game that the server lacks", { name: "chess" }, /name/],
  ["a name from a prototype", { name: "constructor" }, /name/],
  ["a query", { name: { $ne: null } }, /name/],
  ["a search of metadata", { metadata: { private: true } }, /metadata: no such option/],
  ["text", "market", /expected object/],
];

test.each(BAD_FILTERS)(
  "%s is refused as a filter, on joining and later",
  async (_, filter, why) => {
    const { url } = await serverFor({ rooms });
    expect((await reserve(url, "joinOrCreate", "lobby", { filter })).error).toMatch(why);
    const bare = await bareReader(url);
    bare.socket.send(messageFrame("filter", filter));
    expect(await bare.request(1, "filter", filter)).toEqual({
      code: "bad-args",
      message: expect.stringMatching(why),
    });
    expect(bare.closed).toBeUndefined();
  },
);

test("bad frames harm nobody else", async () => {
  const { url } = await serverFor({ rooms });
  const bystander = await enterLobby(url);
  const bytes = fc.uint8Array({ maxLength: 40 });
  const frame = fc.oneof(
    fc
      .tuple(fc.integer({ min: 0, max: 31 }), bytes)
      .map(([code, rest]) => Buffer.from([code, ...rest])),
    fc
      .tuple(fc.constantFrom("filter", "__proto__", "x".repeat(200)), fc.anything({ maxDepth: 3 }))
      .map(([type, payload]) => messageFrame(type, payload)),
    bytes.map((payload) => requestFrame(2, "filter", Buffer.from(payload))),
  );
  for (const frames of fc.sample(fc.array(frame, { minLength: 8 }), { seed: 1, numRuns: 40 })) {
    const bare = await bareReader(url);
    for (const each of frames) bare.socket.send(each);
    await bare.request(127, "nothing", {});
    bare.socket.terminate();
  }
  const [ada] = await guests(url, "Ada");
  const { room } = await ada.create("market");
  await expect.poll(bystander.ids).toEqual([room.roomId]);
});

test("a flood of filters draws few lists, and then closes the connection", async () => {
  const { url } = await serverFor({ rooms, limits: { messagesPerSecond: 5 } });
  const bare = await bareReader(url);
  for (let sent = 0; sent < 2000; sent++) bare.socket.send(messageFrame("filter", {}));
  await expect.poll(() => bare.closed?.code).toBe(PAST_LIMIT);
  expect(bare.closed.reason).toContain("messagesPerSecond");
  const messages = bare.frames.filter(([code]) => code === Protocol.ROOM_DATA);
  const refusals = messages.filter((frame) => frame.toString("utf8", 2, 9) === "refused");
  expect(messages.length - refusals.length).toBeLessThan(100);
  expect(refusals.length).toBeLessThan(200);
});

test("a client that takes nothing is closed before its queue grows", async () => {
  const { url } = await serverFor({ rooms, limits: { sendQueueBytes: 600 } });
  const bare = await bareReader(url, { acknowledge: false });
  const [ada] = await guests(url, "Ada");
  for (let made = 0; made < 6; made++) await ada.create("market");
  await expect.poll(() => bare.closed?.reason).toContain("sendQueueBytes");
});

test("the door checks tokens, and holds the lobby to the limit on spectators", async () => {
  const { url } = await serverFor({ rooms, limits: { spectators: 2 } });
  expect(await reserve(url, "create", "lobby", {}, "forged")).toMatchObject({ code: 525 });
  const { roomId } = await reserve(url, "create", "lobby");
  expect((await reserve(url, "joinById", roomId, { games: ["x"] })).error).toMatch(
    /no such option/,
  );
  expect(await reserve(url, "joinById", roomId)).toMatchObject({ roomId });
  expect((await reserve(url, "join", "lobby")).error).toMatch(/limit spectators: 2/);
});

test("a lobby that an operator has closed is opened again", async () => {
  const { url } = await serverFor({ rooms });
  const { room } = await enterLobby(url);
  await roomOf(room.roomId).disconnect();
  expect((await enterLobby(url)).room.roomId).not.toBe(room.roomId);
});
