import { findOffer, valuesOf } from "facedown";
import { Client, watchLobby } from "facedown/client";
import { gameRoom } from "facedown/server";
import { describe, expect, onTestFinished, test } from "vitest";
import { game, ticTacToe } from "../../examples/tic-tac-toe.ts";
import { EventFeed } from "../../src/client/event-feed.ts";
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
  function mount(client, id) {
    const match = sharedMatch(client, auction.spec, id);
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
