import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { theHost } from "../../src/room/host.ts";
import { chatOf } from "../../src/store/chat.ts";
import { fleaMarket } from "../engine/flea-market.ts";
import { AddingRoom } from "../recovery/games.ts";
import { twoAt } from "../recovery/table.ts";
import { testClock } from "../support/clock.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";

const clock = testClock();
const limits = { messagesPerSecond: 10_000 };
const { url, admin } = await testServer({
  rooms: [AddingRoom, gameRoom(fleaMarket)],
  clock,
  limits,
});

/** What a connection has been told, once all that was sent to it so far has come. */
async function heardBy(seen) {
  await seen.request("chat", "");
  return seen.chat.map(({ text }) => text);
}
const watch = async (id) => (await guest(url, "Cy")).joinById(id, { watch: true });

test("chat outlives its room, and reaches someone who was offline", async () => {
  const { bob, id, seats, unload } = await twoAt(url, "adding");
  await seats[1].room.leave();
  await seats[0].request("chat", "Your move");
  seats.pop();
  await unload();
  const back = await bob.joinById(id);
  await heardBy(back);
  expect(back.chat).toEqual([{ ...seats[0].chat[0], earlier: true }]);
});

test("each channel keeps its last hundred lines", async () => {
  const { id, seats } = await twoAt(url, "adding");
  const watcher = await watch(id);
  await seats[0].request("chat", "Hello");
  for (let line = 0; line < 103; line++) await watcher.request("chat", `Line ${line}`);
  const kept = (await chatOf(theHost().store.db, id)).map(({ line }) => JSON.parse(line).text);
  expect([kept.length, kept[0], kept[1]]).toEqual([101, "Hello", "Line 3"]);
});

test("spectators' chat reaches no seat, by any way, until the match is over", async () => {
  const { ann, id, path, seats } = await twoAt(url, "adding");
  const [watcher, spying] = [await watch(id), await ann.joinById(id, { watch: true })];
  await watcher.request("chat", "He has the ace");
  const rejoined = await ann.joinById(id);
  const heard = await Promise.all([watcher, seats[1], spying, rejoined].map(heardBy));
  expect([...heard, await ann.get(`${path}/chat`)]).toEqual([["He has the ace"], [], [], [], []]);
  expect(await spying.request("chat", "Psst")).toMatchObject({ cause: "cannot-speak" });
  await rejoined.act("resign");
  expect(await ann.get(`${path}/chat`)).toMatchObject([{ seat: null, text: "He has the ace" }]);
});

test("a spectator cannot pass for a player of the same name", async () => {
  const { id } = await twoAt(url, "adding");
  const watcher = await (await guest(url, "Ann")).joinById(id, { watch: true });
  await watcher.request("chat", "I cheated");
  await heardBy(watcher);
  expect(watcher.chat).toMatchObject([{ seat: null, name: "Ann (2)" }]);
});

test("the seats' chat reaches delayed spectators as late as the moves do, also after a load", async () => {
  const { ann, id, path, seats, unload } = await twoAt(url, "adding", { spectatorDelay: 5 });
  const early = await watch(id);
  await seats[0].request("chat", "I am bluffing");
  expect([await heardBy(seats[1]), await heardBy(early)]).toEqual([["I am bluffing"], []]);
  await unload(early);
  const [late, back] = [await watch(id), await ann.joinById(id)];
  await clock.advance(4000);
  expect([await heardBy(late), await (await fetch(`${url + path}/chat`)).json()]).toEqual([[], []]);
  await clock.advance(1000);
  expect([await heardBy(late), await heardBy(back)]).toEqual([
    ["I am bluffing"],
    ["I am bluffing"],
  ]);
});

test("the rules say who speaks and hears, and the history keeps to that", async () => {
  const users = await Promise.all(["Ann", "Bo", "Cy"].map((name) => guest(url, name)));
  const ann = await users[0].create("flea-market");
  const id = ann.room.roomId;
  const [bo, cy, watcher] = [
    await users[1].joinById(id),
    await users[2].joinById(id),
    await watch(id),
  ];
  expect(cy.update.channels).toEqual(["even"]);
  await cy.request("chat", { text: "Keep the cup", channel: "even" });
  await ann.request("chat", "Cups for sale");
  for (const channel of ["even", "table", "nowhere", "constructor"]) {
    expect(await bo.request("chat", { text: "Me too", channel })).toMatchObject({
      cause: "cannot-speak",
    });
  }
  expect(await bo.request("chat", { text: "Hi", channel: { toString: 0 } })).toMatchObject({
    code: "bad-args",
  });
  const [both, open] = [["Keep the cup", "Cups for sale"], ["Cups for sale"]];
  expect(await Promise.all([ann, bo, cy, watcher].map(heardBy))).toEqual([both, open, both, open]);
  expect(bo.bytes + watcher.bytes).not.toContain("Keep the cup");
  const exports = async () =>
    [await users[2].get("/me/export"), await admin.exportUser((await users[2].get("/me")).id)].map(
      ({ chat }) => chat.length,
    );
  expect(await exports()).toEqual([1, 0]);
  await bo.act("resign");
  await cy.act("resign");
  expect(await exports()).toEqual([1, 1]);
  const replayed = await Promise.all(
    users.map((user) => user.get(`/games/flea-market/${id}/chat`)),
  );
  expect(replayed.map((lines) => lines.map(({ text }) => text))).toEqual([both, open, both]);
});
