import { once } from "node:events";
import { connect, createServer } from "node:net";
import { Redis } from "ioredis";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { startRedis } from "../../loadtest/services/redis.ts";
import { connectRedis } from "../../src/cluster/redis.ts";
import { needing } from "../support/services.ts";

const listing = (roomId, more) => ({
  roomId,
  name: "game",
  processId: "p",
  private: false,
  ...more,
});
const ids = async (found) => (await found).map(({ roomId }) => roomId).sort();

needing("redis")("Colyseus's presence and driver", () => {
  let redis: Awaited<ReturnType<typeof startRedis>>;
  let admin: Redis;
  beforeAll(async () => {
    redis = await startRedis();
    admin = new Redis(redis.url);
  });
  beforeEach(() => admin.flushall());
  afterAll(() => {
    admin?.disconnect();
    return redis?.stop();
  });

  async function connected(url = redis.url, silenceMs = undefined) {
    const log = { debug() {}, warn: vi.fn() };
    const { presence, driver } = await connectRedis(url, "", log, silenceMs);
    onTestFinished(() => Promise.all([presence.shutdown(), driver.shutdown()]));
    return { presence, driver, log };
  }

  test("a command that comes too late for a shutdown does not fail, as nothing would catch it", async () => {
    const { presence, driver } = await connected();
    const failed = vi.fn();
    const ended = once(presence.pub, "end");
    const stopping = Promise.all([presence.shutdown(), driver.shutdown()]);
    presence.publish("behind the quit", 1).catch(failed);
    await Promise.all([stopping, ended]);
    presence.publish("after the end", 1).catch(failed);
    await new Promise(setImmediate);
    expect(failed.mock.calls).toEqual([]);
  });

  /** A way to Redis whose connections can vanish, as behind a firewall that has forgotten them. */
  async function relay() {
    const sockets = [];
    const server = createServer((near) => {
      const far = connect(Number(new URL(redis.url).port), "127.0.0.1");
      sockets.push(...[near, far].map((socket) => socket.on("error", () => {})));
      near.pipe(far).pipe(near);
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => {
      server.close();
      for (const socket of sockets) socket.destroy();
    });
    const vanish = () => sockets.map((socket) => socket.unpipe());
    return { url: `redis://127.0.0.1:${server.address().port}`, vanish };
  }

  test.each([
    ["is out of memory", "maxmemory", "OOM"],
    ["has lost its replicas", "min-replicas-to-write", "NOREPLICAS"],
  ])("wait, and do not fail, while Redis %s", async (_name, setting, refusal) => {
    const { presence, driver, log } = await connected();
    await admin.config("SET", setting, "1");
    const counted = presence.hincrbyex("minute", "ada", 1, 60).catch(() => 0);
    const writes = Promise.all([presence.hset("key", "field", "1"), driver.persist(listing("a"))]);
    await expect.poll(() => log.warn.mock.calls[0]?.[0].err.message).toContain(refusal);
    await admin.config("SET", setting, "0");
    expect(await writes).toEqual([true, true]);
    expect(await counted).toBeLessThanOrEqual(1);
    expect(await ids(driver.query({ private: false }))).toEqual(["a"]);
  });

  test("fail at once on a command that is wrong in itself", async () => {
    const { presence } = await connected();
    await presence.hset("key", "field", "1");
    await expect(presence.incr("key")).rejects.toThrow("WRONGTYPE");
  });

  test("give up a connection that has gone silent, and go on over a new one", async () => {
    const { url, vanish } = await relay();
    const { presence, driver } = await connected(url, 500);
    await driver.persist(listing("a"));
    vanish();
    const answers = [presence.hset("key", "field", "1"), ids(driver.query({ private: false }))];
    expect(await Promise.all(answers)).toEqual([true, ["a"]]);
  });

  test("shut down over connections that have gone silent", async () => {
    const { url, vanish } = await relay();
    const { presence, driver } = await connected(url, 200);
    await Promise.all([presence.subscribe("news", () => {}), driver.persist(listing("a"))]);
    vanish();
    await expect(Promise.all([presence.shutdown(), driver.shutdown()])).resolves.toHaveLength(2);
  });

  test("find the open tables without reading the listings of other rooms", async () => {
    const { driver } = await connected();
    const [filling, opening] = [listing("filling"), listing("opening", { private: true })];
    const rooms = [filling, opening, listing("gone"), listing("dead", { processId: "q" })];
    await Promise.all(rooms.map((room) => driver.persist(room)));
    expect(await ids(driver.query({ private: false }))).toEqual(["dead", "filling", "gone"]);

    await driver.update(filling, { $set: { private: true } });
    await driver.update(opening, { $set: { private: false } });
    await driver.remove("gone");
    await driver.cleanup("q");
    expect(await ids(driver.query({}))).toEqual(["filling", "opening"]);
    await admin.hset("roomcaches", "unread", "not JSON");
    expect(await ids(driver.query({ name: "game", private: false }))).toEqual(["opening"]);
  });
});
