import { once } from "node:events";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { batchFrames } from "../../src/colyseus/batching.ts";

const BINARY = { binary: true };

async function pair() {
  const server = new WebSocketServer({ port: 0, host: "127.0.0.1" });
  await once(server, "listening");
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const [[socket]] = await Promise.all([once(server, "connection"), once(client, "open")]);
  batchFrames(socket);
  onTestFinished(() => {
    client.terminate();
    server.close();
  });
  const received = [];
  client.on("message", (data, binary) => received.push(binary ? data.toString("hex") : `${data}`));
  return { socket, client, received };
}

test("frames of any length arrive whole and in order, whatever is sent between them", async () => {
  const { socket, client, received } = await pair();
  const edges = fc.constantFrom(0, 1, 125, 126, 127, 254, 256, 16_383, 16_384, 65_535, 65_536);
  const frames = fc.array(fc.oneof(edges, fc.nat(600), fc.constant("text")), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(frames, async (lengths) => {
      received.length = 0;
      const sent = lengths.map((length, at) => {
        if (length === "text") socket.send(length);
        else socket.send(Buffer.alloc(length, at), BINARY);
        return length === "text" ? length : Buffer.alloc(length, at).toString("hex");
      });
      while (received.length < sent.length) await once(client, "message");
      expect(received).toEqual(sent);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("frames sent together leave in one write, as they were when each was sent", async () => {
  const { socket, received } = await pair();
  const writes = vi.spyOn(socket._socket, "write");
  const reused = Buffer.alloc(1);
  for (const byte of [1, 2, 3]) socket.send(reused.fill(byte), BINARY);
  await expect.poll(() => received).toEqual(["01", "02", "03"]);
  expect(writes).toHaveBeenCalledTimes(1);
});

test("a close comes after the frames that were sent before it, and none follows it", async () => {
  const { socket, client, received } = await pair();
  socket.send(Buffer.from([1]), BINARY);
  socket.close(4000);
  socket.send(Buffer.from([2]), BINARY);
  const [code] = await once(client, "close");
  expect([received, code]).toEqual([["01"], 4000]);
});

test.each([
  ["x".repeat(123), "x".repeat(123)],
  ["x".repeat(124), "x".repeat(123)],
  [`x${"♠".repeat(41)}`, `x${"♠".repeat(40)}`],
])("a close reason is cut to the whole characters that fit its frame (%#)", async (given, sent) => {
  const { socket, client } = await pair();
  socket.close(4000, given);
  const [code, reason] = await once(client, "close");
  expect([code, String(reason)]).toEqual([4000, sent]);
});
