import { Room } from "@colyseus/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { AuctionRoom, startAuction } from "../room/auction.ts";
import {
  bareSocket,
  bareSpectator,
  messageFrame,
  reserve,
  roomOf,
  serverFor,
} from "../room/wire.ts";

test("a long unknown message type, sent to a room that is no game, costs only its connection", async () => {
  const { url, colyseus } = await serverFor({ rooms: [AuctionRoom] });
  colyseus.define("plain", class extends Room {});
  const { ada } = await startAuction(url);
  const bare = await bareSocket(url, await reserve(url, "create", "plain"), { acknowledge: false });
  bare.acknowledge();
  bare.socket.send(messageFrame("x".repeat(200), null));
  await expect.poll(() => bare.closed).toMatchObject({ code: 4002 });
  expect(await ada.move("bid", { amount: 1 })).toEqual({ step: 3 });
});

test("a client that never acknowledges its join loses its place, however lively it is", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const { url } = await serverFor({ rooms: [AuctionRoom] });
  const { id, bo } = await startAuction(url);
  const never = await bareSpectator(url, id, { acknowledge: false });
  const late = await bareSpectator(url, id, { acknowledge: false });
  async function passRounds(count) {
    for (let round = 0; round < count; round++) {
      for (const { socket } of [never, late]) socket.send(messageFrame("nothing", null));
      // Time for those, and for the answers to pings, to cross the sockets.
      for (const text of ["Hello?", "Anyone?"]) await bo.request("chat", text);
      vi.advanceTimersByTime(10_000);
    }
  }

  await passRounds(4);
  late.acknowledge();
  await passRounds(2);
  await expect.poll(() => never.closed).toMatchObject({ code: 1006 });
  await expect.poll(() => roomOf(id).clients.getById(never.sessionId)).toBeUndefined();
  expect(await late.request(1, "chat", "Still here")).toEqual({});
});
