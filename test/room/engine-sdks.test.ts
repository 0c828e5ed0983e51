// What the Colyseus SDKs for game engines send and need, where they differ from the one for JavaScript.
import { Protocol } from "@colyseus/core";
import { seededChance } from "facedown";
import { gameRoom } from "facedown/server";
import { unpack } from "msgpackr";
import { expect, test } from "vitest";
import { rooms } from "../../rooms/index.ts";
import { everyChoice } from "../http/every-choice.ts";
import { guest, playAtRandom } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { bareSocket, messageFrame, reserve } from "./wire.ts";

const { url } = await testServer({
  rooms: [...rooms, gameRoom(everyChoice)],
  databaseUrl: "sqlite::memory:",
});

const messagesIn = (frames, type) =>
  frames
    .filter(
      (frame) =>
        frame[0] === Protocol.ROOM_DATA && frame.toString("utf8", 2, 2 + (frame[1] & 31)) === type,
    )
    .map((frame) => unpack(frame.subarray(2 + type.length)));

/** Joins as Lua does: its acknowledgement has a byte more. */
async function seated() {
  const bare = await bareSocket(url, await reserve(url, "create", "every-choice", []), {
    acknowledge: false,
  });
  bare.socket.send(Buffer.from([Protocol.JOIN_ROOM, 0]));
  await expect.poll(() => messagesIn(bare.frames, "update").at(-1)?.turn).toBeTruthy();
  return { bare, turn: messagesIn(bare.frames, "update").at(-1).turn.id };
}

const args = { pick: 2, picks: [1], amount: 0, line: "hi", goods: { ore: 3 }, extras: {} };

test.each([
  ["Lua's empty table", "application/json", "[]"],
  ["Haxe's empty body", undefined, undefined],
  ["a body that is called a form", "application/x-www-form-urlencoded", "{}"],
])("a join with %s gets the fields that every SDK reads", async (_, type, body) => {
  const headers = type ? { "content-type": type } : {};
  const response = await fetch(`${url}/matchmake/create/every-choice?`, {
    method: "POST",
    headers,
    body,
  });
  const text = expect.any(String);
  expect(await response.json()).toMatchObject({
    name: "every-choice",
    roomId: text,
    processId: text,
    sessionId: text,
  });
});

test.each([
  ["an empty list for empty counts", { extras: [] }],
  ["a whole number as an int64", { amount: 2n ** 33n }],
])("a move with %s is made, and its repeat is known", async (_, given) => {
  const { bare, turn } = await seated();
  const move = { turn, name: "fill", args: { ...args, ...given } };
  expect([await bare.request(1, "move", move), await bare.request(2, "move", move)]).toEqual([
    { step: 2 },
    { step: 2 },
  ]);
});

test("a move can be a plain message, and its refusal then comes as one", async () => {
  const { bare, turn } = await seated();
  await bare.request(1, "move", { turn, name: "fly" });
  bare.socket.send(messageFrame("move", { turn, name: "fill", args: { ...args, pick: 3 } }));
  bare.socket.send(messageFrame("move", { turn, name: "fill", args }));
  await expect.poll(() => messagesIn(bare.frames, "update").at(-1).step).toBe(2);
  expect(messagesIn(bare.frames, "refused")).toEqual([
    {
      request: "move",
      code: "bad-args",
      message: expect.stringContaining('"pick"'),
      cause: "bad-choice",
      params: expect.objectContaining({ move: "fill", field: "pick" }),
    },
  ]);
});

/** MessagePack has no `undefined`. The server would send it as an extension that only JavaScript reads. */
const undefinedIn = (value, path = "") =>
  value === undefined
    ? [path]
    : Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([key, each]) =>
        undefinedIn(each, `${path}.${key}`),
      );

const specs = rooms.map(({ game }) => game.spec).filter(({ turnBased }) => turnBased);

test.each(specs)("the messages of $id are plain MessagePack", async ({ id, seats }) => {
  const terms = { seats: seats.min, pace: 0, turnSeconds: 60, start: "host" };
  const players = [await (await guest(url, "Ann")).create(id, terms)];
  while (players.length < seats.min)
    players.push(await (await guest(url, "Bo")).joinById(players[0].room.roomId));
  const answers = [
    await players[0].act("start"),
    await players[0].act("fly"),
    await players[0].request("chat", { text: "Hi" }),
  ];
  await playAtRandom(players, seededChance(1), 12);
  answers.push(await players[0].act("resign"), await players[0].act("leave"));
  expect(players[0].update.step).toBeGreaterThan(seats.min + 1);
  expect(
    undefinedIn({ answers, players: players.map(({ updates, chat }) => ({ updates, chat })) }),
  ).toEqual([]);
});
