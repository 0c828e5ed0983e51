import { Room } from "@colyseus/core";
import { expect, test } from "vitest";
import { AuctionRoom, startAuction } from "../room/auction.ts";
import { bareSocket, messageFrame, reserve, serverFor } from "../room/wire.ts";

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
