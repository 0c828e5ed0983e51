import { findOffer, valuesOf } from "facedown";
import { Client, watchLobby } from "facedown/client";
import { gameRoom } from "facedown/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { game, ticTacToe } from "../../examples/tic-tac-toe.ts";
import { EventFeed } from "../../src/client/event-feed.ts";
import { rejoin } from "../../src/client/rejoin.ts";
import { sharedMatch } from "../../src/react/shared-match.ts";
import { AuctionRoom, auction } from "../room/auction.ts";
import { roomOf } from "../room/wire.ts";
import { testServer } from "../support/server.ts";

/** The tokens that a studio's accounts have issued, and that have not expired. */
const valid = new Map();
const { url, admin } = await testServer({
  rooms: [AuctionRoom, gameRoom(game)],
  authenticate: (token) => valid.get(token),
});

async function opened(joining) {
  const session = await joining;
  onTestFinished(() => session.close());
  return session;
}

const cut = ({ id, room }) => roomOf(id).clients.getById(room.sessionId).ref.terminate();

/** Lets promises run and nothing else, so that the server sets no timer while timers are fake. */
async function settle() {
  for (let turns = 0; turns < 20; turns++) await Promise.resolve();
}

/** A client of a studio's account, which counts the tokens that it is asked for. */
function member(id) {
  const account = {
    asked: 0,
    token: "",
    issue(issuedAt = undefined) {
      account.token = `${id}-${account.asked}`;
      valid.set(account.token, { id, name: id, issuedAt });
      return account.token;
    },
    next: () => account.issue(),
    async freshToken() {
      account.asked++;
      return account.next();
    },
    expire: () => valid.delete(account.token),
  };
  const client = new Client(url, undefined, { refreshToken: () => account.freshToken() });
  return { account, client };
}

describe("a token that expires", () => {
  test("is refreshed once for requests, for a join and for a rejoin", async () => {
    const { account, client } = member("ada");
    expect(await client.get("/me")).toMatchObject({ id: "user:ada" });
    account.expire();
    await Promise.all([client.get("/me"), client.get("/me/matches")]);
    expect(account.asked).toBe(2);
    account.expire();
    const session = await opened(client.create(auction.spec, { bots: 1, pace: 0 }));
    account.expire();
    cut(session);
    expect(await session.move("bid", { amount: 1 })).toHaveProperty("step");
    expect([account.asked, session.seat]).toEqual([4, 0]);
  });

  test("is asked for again if the callback throws, and closes the session if it gives none", async () => {
    const { account, client } = member("bo");
    const session = await opened(client.create(auction.spec, { bots: 1, pace: 0 }));
    account.next = () => (account.asked < 3 ? Promise.reject({ code: 525 }) : account.issue());
    account.expire();
    cut(session);
    expect(await session.move("bid", { amount: 1 })).toHaveProperty("step");
    account.next = () => undefined;
    account.expire();
    cut(session);
    await expect.poll(() => session.status).toBe("closed");
    expect([account.asked, session.refusal.cause]).toEqual([4, "bad-token"]);
  });

  test.each([
    ["revokeTokens", "bad-token", 2],
    ["ban", "banned", 1],
  ])("does not loop after %s", async (measure, cause, asked) => {
    const { account, client } = member(measure);
    account.next = () => account.issue(1);
    const session = await opened(client.create(auction.spec));
    await admin[measure](`user:${measure}`);
    await expect.poll(() => session.status).toBe("closed");
    expect([account.asked, session.refusal.cause]).toEqual([asked, cause]);
    await expect(client.get("/me")).rejects.toMatchObject({ cause });
  });
});

describe("events", () => {
  test("from while a session was away come once, in order, and only if they are its own", async () => {
    const { account, client } = member("cy");
    const session = await opened(client.create(auction.spec));
    const other = await opened(new Client(url).join(auction.spec, session.id));
    await expect.poll(() => session.turn).not.toBeNull();
    const [log, later] = [[], []];
    const stop = session.onEvents(({ events }) => log.push(...events), 0);
    session.onEvents(({ step, missed }) => later.push([step, missed]));

    // It cannot come back until it has a new token, which it gets after two steps.
    const away = [];
    account.next = async () => {
      away.push(await other.act("wave"), await other.act("wave"));
      return account.issue();
    };
    account.expire();
    cut(session);
    const live = await session.act("wave");
    await expect
      .poll(() => later)
      .toEqual([...away.map(({ step }) => [step, true]), [live.step, false]]);
    expect(log.map(({ type, seat, note }) => `${type} ${seat ?? note}`)).toEqual([
      ...["sat 0", "sat 1", `noted ${session.state.seats[0].note}`],
      ...["waved 1", "waved 1", "waved 0"],
    ]);
    stop();
    await session.act("wave");
    await expect.poll(() => later.length).toBe(4);
    expect(log).toHaveLength(6);
    expect(() => session.onEvents(stop, -1)).toThrow("a step from 0 up");
  });

  test("are fetched in parts and through failures, and a part that is gone is marked", async () => {
    const [asked, heard] = [[], []];
    const failures = [new Error("down"), undefined, new Error("old", { cause: "no-replay" })];
    const read = async (after, upTo) => {
      const failure = failures[asked.push([after, upTo]) - 1];
      if (failure) throw failure;
      return [{ step: upTo, events: ["fetched"] }];
    };
    const feed = new EventFeed({ read, isClosed: () => false }, (told) => heard.push(told), 0);
    feed.hear({ step: 10_002, events: ["live"] });
    feed.hear({ step: 10_002, events: ["again"] });
    await expect.poll(() => heard.length).toBe(4);
    expect(asked.join(" ")).toBe("0,5000 0,5000 5000,10000 10000,10001");
    expect(heard).toEqual([
      { step: 5000, events: ["fetched"], missed: true },
      { step: 10_000, events: [], missed: true, lost: true },
      { step: 10_001, events: ["fetched"], missed: true },
      { step: 10_002, events: ["live"], missed: false },
    ]);
  });
});

const why = ({ cause, params }) => [cause, params];

test("failed joins and requests, refusals and closed sessions all name their cause", async () => {
  const client = new Client(url);
  const session = await opened(client.create(ticTacToe, { bots: 1, pace: 0 }));
  const cells = valuesOf(findOffer(session.turn?.offers, "mark")?.args.cell);
  expect(cells).toHaveLength(9);
  expect(await session.move("mark", { cell: 9 })).toMatchObject({
    cause: "bad-choice",
    params: { move: "mark", field: "cell" },
  });
  expect(await client.join(ticTacToe, "x").catch(why)).toEqual(["no-match", { id: "x" }]);
  expect(await client.replay(ticTacToe, "y").catch(why)).toEqual(["no-match", { id: "y" }]);
  expect(await new Client(url).join(ticTacToe, session.id).catch(why)).toEqual(["match-full", {}]);

  const newer = await opened(client.join(ticTacToe, session.id));
  await expect.poll(() => session.refusal?.cause).toBe("replaced");
  expect(await session.act("resign")).toMatchObject({ code: "unavailable", cause: "replaced" });
  newer.close();
  expect(newer.refusal).toMatchObject({ cause: "left", message: newer.reason });
  expect(await newer.chat("Hello")).toMatchObject({ cause: "not-sent" });
});

test("joins that a client with no token makes together are one guest's", async () => {
  const client = new Client(url);
  const made = await Promise.all([1, 2].map(() => opened(client.create(auction.spec))));
  const own = await client.get("/me/matches");
  expect(own.map(({ id }) => id).sort()).toEqual(made.map(({ id }) => id).sort());
});

test("a lobby that has gone silent is joined again", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const statuses = [];
  const client = new Client(url);
  const joins = vi.spyOn(client.colyseus, "joinOrCreate");
  onTestFinished(watchLobby(client, "auction", ({ status }) => statuses.push(status)));
  await expect.poll(() => statuses).toContain("connected");
  const { roomId, sessionId } = await joins.mock.results[0].value;
  const socket = roomOf(roomId).clients.getById(sessionId).ref;
  onTestFinished(() => socket.terminate());
  socket.pause();
  vi.advanceTimersByTime(12_000);
  await expect.poll(() => statuses.join(" ")).toContain("reconnecting connected");
});

test("what is stopped while it waits to try again leaves no timer", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const down = () => Promise.reject(new Error("down"));
  const feed = new EventFeed({ read: down, isClosed: () => false }, () => {}, 0);
  feed.catchUp(1);
  const stops = [
    () => feed.stop(),
    watchLobby({ colyseus: { joinOrCreate: down } }, "auction", () => {}),
    rejoin({ reserve: down, failed() {} }),
  ];
  await settle();
  expect(vi.getTimerCount()).toBe(3);
  for (const stop of stops) stop();
  await settle();
  expect(vi.getTimerCount()).toBe(0);
});

test("a lobby lists one game's tables, and comes back when it is cut off", async () => {
  const heard = [];
  const client = new Client(url);
  const joinOrCreate = client.colyseus.joinOrCreate.bind(client.colyseus);
  let joining: Promise<object>;
  client.colyseus.joinOrCreate = (...call) => (joining = joinOrCreate(...call));
  onTestFinished(watchLobby(client, "tic-tac-toe", (news) => heard.push(news)));
  const listed = () => heard.at(-1)?.tables.map(({ id }) => id);
  await opened(new Client(url).create(auction.spec));
  const { id } = await opened(new Client(url).create(ticTacToe));
  await expect.poll(listed).toEqual([id]);

  const room = await joining;
  cut({ id: room.roomId, room });
  await expect
    .poll(() => heard.some(({ status, tables }) => status === "reconnecting" && !tables[0]))
    .toBe(true);
  await expect.poll(listed).toEqual([id]);
  await opened(new Client(url).join(ticTacToe, id));
  await expect.poll(listed).toEqual([]);
});

describe("the connection behind useMatch", () => {
  function mount(client, id, game = auction.spec, options = {}) {
    const match = sharedMatch(client, game, id);
    match.addOptions(options);
    const unmount = match.subscribe(() => {});
    onTestFinished(() => match.view().session?.close());
    return { view: match.view, unmount };
  }

  test("is shared, sends one request at a time, and closes after its last component", async () => {
    const { client } = member("di");
    const made = await opened(client.create(auction.spec, { bots: 1, pace: 0 }));
    sharedMatch(client, auction.spec, made.id).adopt(made);
    mount(client, made.id).unmount();
    const { view, unmount } = mount(client, made.id);
    expect(view().session).toBe(made);
    await expect.poll(() => view().canMove).toBe(true);

    await view().move("bid", { amount: 99 });
    expect(view().problem.cause).toBe("bad-choice");
    const waves = [view().act("wave"), view().act("wave")];
    expect(view()).toMatchObject({ canMove: false, problem: undefined, pending: { name: "wave" } });
    expect(await Promise.all(waves)).toMatchObject([
      { step: expect.any(Number) },
      { cause: "still-sending" },
    ]);

    await opened(client.join(auction.spec, made.id));
    await expect
      .poll(view)
      .toMatchObject({ status: "closed", canMove: false, problem: { cause: "replaced" } });
    view().rejoin();
    await expect.poll(view).toMatchObject({ status: "connected", canMove: true, seat: 0 });
    const { session } = view();
    unmount();
    await expect.poll(() => session.status).toBe("closed");
  });

  test("is joined once with every component's options, whether they name the game or give its spec", async () => {
    const { id } = await opened(new Client(url).create(auction.spec));
    const client = new Client(url);
    const joins = vi.spyOn(client, "join");
    const parts = [mount(client, id, "auction"), mount(client, id, auction.spec, { extra: "key" })];
    await expect.poll(parts[1].view).toMatchObject({ status: "connected", seat: 1 });
    expect(parts[0].view()).toBe(parts[1].view());
    expect(joins.mock.calls).toEqual([[auction.spec, id, { extra: "key" }]]);
    expect(mount(client, id, "auction").view()).toBe(parts[1].view());
  });

  test("takes up a slow join that an earlier component began, which would take the seat from another", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const client = new Client(url);
    const session = { status: "connected", on() {}, readAs() {}, close: vi.fn() };
    const arrivals = [];
    client.join = () => new Promise((arrive) => arrivals.push(() => arrive(session)));
    const first = mount(client, "slow");
    await settle();
    first.unmount();
    vi.advanceTimersByTime(1000);
    const second = mount(client, "slow");
    mount(client, "left").unmount();
    await settle();
    vi.advanceTimersByTime(1000);
    expect(arrivals).toHaveLength(2);
    for (const arrive of arrivals) arrive();
    await settle();
    expect([second.view().status, session.close.mock.calls.length]).toEqual(["connected", 1]);
  });

  test("tries again after a 503 that names no cause, as a load balancer's does", async () => {
    const { id } = await opened(new Client(url).create(auction.spec));
    const client = new Client(url);
    const calls = vi.fn(fetch).mockResolvedValueOnce(new Response("No server", { status: 503 }));
    vi.spyOn(client.colyseus.http, "fetchFn", "get").mockReturnValue(calls);
    await expect.poll(mount(client, id).view).toMatchObject({ status: "connected", seat: 1 });
  });

  test("keeps trying a join that got no answer, and gives up on one that was refused", async () => {
    const { account, client } = member("eve");
    const { id } = await opened(new Client(url).create(auction.spec));
    account.next = () =>
      account.asked < 2 ? Promise.reject(new Error("offline")) : account.issue();
    const { view } = mount(client, id);
    await expect.poll(view).toMatchObject({ status: "connected", seat: 1, problem: undefined });
    expect(account.asked).toBe(2);
    await expect
      .poll(mount(client, "none").view)
      .toMatchObject({ status: "closed", problem: { cause: "no-match" } });
  });
});
