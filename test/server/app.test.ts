import { once } from "node:events";
import { connect, Socket } from "node:net";
import { Router } from "express";
import { expect, onTestFinished, test, vi } from "vitest";
import { AuctionRoom, startAuction } from "../room/auction.ts";
import { roomOf, serverFor } from "../room/wire.ts";

test("a caller that stops reading an answer is dropped, and a quiet player is not", async () => {
  const answers = [];
  const routes = Router().get("/large", (_request, response) => {
    answers.push(response);
    response.end(Buffer.alloc(2 ** 25));
  });
  const { url } = await serverFor({ rooms: [AuctionRoom], routes });
  const { id, ada } = await startAuction(url);
  expect(roomOf(id).clients[0].ref._socket.timeout).toBe(0);
  // Fake timers do not reach a socket's own.
  const { setTimeout } = Socket.prototype;
  const hurried = vi.spyOn(Socket.prototype, "setTimeout").mockImplementation(function (ms) {
    return setTimeout.call(this, ms / 200);
  });
  onTestFinished(() => hurried.mockRestore());

  const caller = connect(Number(new URL(url).port), "127.0.0.1").pause();
  onTestFinished(() => void caller.destroy());
  await once(caller, "connect");
  caller.write("GET /large HTTP/1.1\r\nHost: localhost\r\n\r\n");
  await expect.poll(() => answers[0]?.destroyed).toBe(true);
  expect(await ada.move("bid", { amount: 1 })).toEqual({ step: 3 });
});
