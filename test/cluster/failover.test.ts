import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { Cluster } from "../../src/cluster/cluster.ts";
import { CLOSE } from "../../src/protocol/messages.ts";
import { twoAt } from "../recovery/table.ts";
import { guest, observe } from "../support/guest.ts";
import { needing } from "../support/services.ts";
import { twoProcesses } from "./pair.ts";

const SIGN_INS = 60;
const SERVER_SHUTDOWN = 4001;

needing(
  "postgres",
  "redis",
  "nginx",
)("two processes", () => {
  const pair = twoProcesses(() => ({ LIMIT_SIGN_INS_PER_MINUTE: `${SIGN_INS}` }));

  /** The same user, calling another process. */
  const at = (server, { token }) => guest(server.url, "", token);
  const hostOf = async (id) => (await pair.store.match(id)).host;
  const inputs = async (id, type) =>
    (await pair.store.entries(id, 1, 99))
      .map(({ input }) => JSON.parse(input))
      .filter((input) => input.type === type);
  const balances = (server, ...users) =>
    Promise.all(users.map(async (user) => (await (await at(server, user)).get("/me")).balance));

  const connect = async () =>
    new Redis(pair.redis.url, { keyPrefix: (await Cluster.of({ store: pair.store })).prefix });

  async function listings() {
    const redis = await connect();
    const listed = await redis.hvals("roomcaches").finally(() => redis.disconnect());
    return listed.map((listing) => JSON.parse(listing));
  }

  test("strangers who call different processes at once are paired", async () => {
    const users = await Promise.all(
      Array.from({ length: 8 }, (_, n) => guest(pair.processes[n % 2].url, `Player ${n}`)),
    );
    const seats = await Promise.all(users.map((user) => user.joinOrCreate("adding")));
    expect(new Set(seats.map(({ room }) => room.roomId)).size).toBe(4);
    await Promise.all(seats.map((seat) => seat.until(({ state }) => state.round > 0)));
  });

  test("a limit holds across them", async () => {
    const minute = () => Math.floor(Date.now() / 60_000);
    async function admitted(address) {
      const began = minute();
      const calls = Array.from({ length: SIGN_INS + 20 }, (_, n) =>
        fetch(`${pair.processes[n % 2].url}/auth/anonymous`, {
          method: "POST",
          headers: { "x-forwarded-for": `10.0.0.${address}` },
        }),
      );
      const count = (await Promise.all(calls)).filter(({ ok }) => ok).length;
      return minute() === began ? count : admitted(address + 1);
    }
    expect(await admitted(1)).toBe(SIGN_INS);
  });

  test("asked for one unloaded match at once, they send both players to one room", async () => {
    const [one, two] = pair.processes;
    const { ann, bob, id, seats, add } = await twoAt(one.url, "adding");
    await add(2);
    await Promise.all(seats.map(({ room }) => room.leave()));
    await expect.poll(() => hostOf(id)).toBe(null);

    const callers = [await at(one, ann), await at(two, bob)];
    const [first, second] = await Promise.all(callers.map((user) => user.joinById(id)));
    await first.move("add", { amount: 5 });
    await second.until(({ state }) => state.count === 7);
    expect([first.closed, second.closed]).toEqual([undefined, undefined]);
  });

  test("of two rooms for one match, one stores and pays, and the other steps down", async () => {
    const [one, two] = pair.processes;
    const { ann, bob, id, seats } = await twoAt(one.url, "staked");
    // A reservation that is never taken up must not keep the old room in the way.
    await ann.client.http.post(`/matchmake/joinById/${id}`, { body: { watch: true } });
    await pair.store.db.updateTable("matches").set({ host: null }).where("id", "=", id).execute();
    const twin = await (await at(two, bob)).joinById(id);

    const old = seats[0].act("resign").catch(() => ({ code: "unavailable" }));
    expect(await twin.act("resign")).toEqual({ step: 3 });
    expect(await old).toMatchObject({ code: "unavailable" });
    expect((await seats[0].until(({ closed }) => closed)).closed.code).toBe(CLOSE.moved);
    expect(await balances(two, ann, bob)).toEqual([10_100, 9900]);
    expect((await ann.joinById(id)).state.over).toBe(true);
    // The room that stepped down has taken the listing with it.
    await expect
      .poll(listings, { interval: 250 })
      .toContainEqual(expect.objectContaining({ roomId: id }));
  });

  test("a room that has lost its match shows it to nobody who arrives", async () => {
    const { ann, id } = await twoAt(pair.processes[0].url, "adding");
    const { data } = await ann.client.http.post(`/matchmake/joinById/${id}`, { body: {} });
    await pair.store.claim(id, pair.processes[1].host, "elsewhere");
    await expect(ann.client.consumeSeatReservation(data).then(observe)).rejects.toThrow();
  });

  test("a match is held once each of them has failed to replay it", async () => {
    const { ann, id, seats } = await twoAt(pair.processes[0].url, "adding");
    await Promise.all(seats.map(({ room }) => room.leave()));
    await expect.poll(() => hostOf(id)).toBe(null);
    const origin = JSON.stringify({
      ...JSON.parse((await pair.store.match(id)).origin),
      version: 9,
    });
    await pair.store.db.updateTable("matches").set({ origin }).where("id", "=", id).execute();
    await expect(ann.joinById(id)).rejects.toMatchObject({ code: 527 });
    const { hosts } = JSON.parse((await pair.store.match(id)).hold);
    expect(hosts.sort()).toEqual(pair.processes.map(({ host }) => host).sort());
    await pair.store.db.deleteFrom("matches").where("id", "=", id).execute();
  });

  test("when one is killed, its listings go and its matches resume on the other", async () => {
    const [one, two] = pair.processes;
    const played = await twoAt(one.url, "adding");
    await played.add(2);
    const timed = await twoAt(one.url, "adding", { turnSeconds: 3, bankSeconds: 0 });
    const waiting = await (await guest(one.url, "Cy")).joinOrCreate("staked");
    const [ann, dee] = [await at(two, played.ann), await guest(two.url, "Dee")];
    const ofOne = async () => (await listings()).filter((it) => it.publicAddress.endsWith("/1"));
    expect((await ofOne()).map(({ roomId }) => roomId)).toContain(waiting.room.roomId);
    await one.kill("anywhere");

    const [back, fresh] = await Promise.all([ann.joinById(played.id), dee.joinOrCreate("staked")]);
    expect(back.state.count).toBe(2);
    expect(await back.move("add", { amount: 1 })).toEqual({ step: 5 });
    expect(await hostOf(fresh.room.roomId)).toBe(two.host);
    await expect.poll(ofOne, { interval: 250 }).toEqual([]);
    // Nobody has come back to this one. Once its wait for them is over, each deadline passes once.
    const waited = pair.store.db.updateTable("matches").set({ wake: 0 });
    await waited.where("id", "=", timed.id).where("host", "is", null).execute();
    const timeouts = async () => (await inputs(timed.id, "timeout")).map(({ seat }) => seat);
    await expect
      .poll(async () => (await timeouts()).slice(0, 2), { interval: 250 })
      .toEqual([0, 1]);
  });

  test("one that freezes in a payment and wakes stores nothing, and moves its clients on", async () => {
    const [one, two] = pair.processes;
    const { ann, bob, id, seats } = await twoAt(one.url, "staked");
    const idle = await twoAt(one.url, "adding");
    onTestFinished(one.thaw);
    const frozen = one.freeze("after writing the ledger");
    await ann.get("/games");
    const resigned = seats[0].act("resign").catch(() => ({ code: "unavailable" }));
    await frozen;

    const back = await (await at(two, bob)).joinById(id);
    expect(await back.act("resign")).toEqual({ step: 3 });
    one.thaw();
    expect(await resigned).toMatchObject({ code: "unavailable" });
    for (const seat of [...seats, ...idle.seats]) {
      await seat.until(({ closed }) => closed);
      expect([seat.closed.code, seat.update.step]).toEqual([CLOSE.moved, 2]);
    }
    expect(await balances(one, ann, bob)).toEqual([10_100, 9900]);
    expect(await hostOf((await twoAt(one.url, "adding")).id)).toBe(one.host);
  });

  test("play goes on without Redis, and when it is back empty, rooms are listed again", async () => {
    const [one, two] = pair.processes;
    const { bob, id, add } = await twoAt(one.url, "adding");
    const waiting = await (await guest(one.url, "Cy")).joinOrCreate("tic-tac-toe");
    await pair.redis.kill();
    await add(2);
    await expect.poll(async () => (await fetch(`${two.url}/healthz`)).status).toBe(503);
    const dee = await guest(two.url, "Dee");
    await expect(dee.create("adding")).rejects.toThrow("Try again");

    await pair.redis.start();
    const listed = expect.objectContaining({ roomId: waiting.room.roomId });
    await expect.poll(listings, { interval: 250 }).toContainEqual(listed);
    await expect.poll(async () => (await fetch(`${two.url}/healthz`)).status).toBe(200);
    expect((await dee.joinOrCreate("tic-tac-toe")).room.roomId).toBe(waiting.room.roomId);
    expect((await (await at(two, bob)).joinById(id)).state.count).toBe(2);
    expect(await hostOf(id)).toBe(one.host);
  });

  test("someone who cannot rejoin without Redis does not run out of time", async () => {
    const [one] = pair.processes;
    const { ann, id, seats } = await twoAt(one.url, "adding", { turnSeconds: 7 });
    await seats[0].room.leave();
    await pair.redis.kill();
    await expect.poll(() => inputs(id, "timeout")).toMatchObject([{ of: "excused turn" }]);
    await pair.redis.start();
    await expect.poll(async () => (await fetch(`${one.url}/healthz`)).status).toBe(200);
    const back = await ann.joinById(id);
    expect([back.state.count, back.update.turn.offers.length]).toEqual([0, 1]);
  });

  test("play goes on while Redis is full, and a table that closes meanwhile is unlisted", async () => {
    const [one] = pair.processes;
    const { add } = await twoAt(one.url, "adding");
    const { room } = await (await guest(one.url, "Cy")).joinOrCreate("staked");
    const redis = await connect();
    onTestFinished(() => redis.disconnect());
    const open = () => redis.hget("open:roomcaches", room.roomId);
    const listing = await open();
    await redis.config("SET", "maxmemory", "1");
    // Colyseus closes the socket only once Redis has counted the client out.
    const left = room.leave();
    await expect.poll(async () => (await fetch(`${one.url}/healthz`)).status).toBe(503);
    await add(2);

    await redis.config("SET", "maxmemory", "0");
    await left;
    // As a write that had to wait would.
    await redis.hset("open:roomcaches", room.roomId, listing);
    await expect.poll(open, { interval: 250 }).toBeNull();
    expect((await fetch(`${one.url}/healthz`)).status).toBe(200);
  });

  test.for(["with", "without"])("on SIGTERM one frees its matches, %s Redis", async (redis) => {
    const [one, two] = pair.processes;
    const { ann, id, seats, add } = await twoAt(one.url, "adding");
    await add(2);
    if (redis === "without") await pair.redis.kill();
    expect(await one.end("SIGTERM")).toBe(0);
    expect(await pair.store.match(id)).toMatchObject({ host: null, lease: null });
    expect((await seats[0].until(({ closed }) => closed)).closed.code).toBe(SERVER_SHUTDOWN);
    if (redis === "without") await pair.redis.start();
    await expect.poll(async () => (await fetch(`${two.url}/healthz`)).status).toBe(200);
    expect((await (await at(pair, ann)).joinById(id)).state.count).toBe(2);
  });
});
