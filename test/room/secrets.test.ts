import { Callbacks } from "@colyseus/sdk";
import { gameRoom } from "facedown/server";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { guest, reach } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { AuctionRoom, guests, startAuction } from "./auction.ts";
import { allowed, SECRET, vaultGame } from "./vault.ts";
import { bareSpectator, reserve, roomOf } from "./wire.ts";

const PLANTED = ["words", "byName", "gem word"];
const vaults = [vaultGame("vault"), ...PLANTED.map((field, at) => vaultGame(`leaky-${at}`, field))];
const { url } = await testServer({
  rooms: [AuctionRoom, ...vaults.map((game) => gameRoom(game))],
  limits: { sendQueueBytes: 2 ** 28 },
});
// The SDK narrates its reconnects.
vi.spyOn(console, "info").mockImplementation(() => {});

describe("@filter", () => {
  const who = fc.nat(5);
  const stirring = fc.record({ stir: fc.nat(9999) });
  const scripts = fc.array(
    fc.oneof(
      { weight: 6, arbitrary: stirring },
      { weight: 3, arbitrary: fc.record({ dropOrReturn: who }) },
      fc.record({ joinAfresh: who }),
    ),
    { minLength: 25, maxLength: 25 },
  );

  async function follow(game, script) {
    const [host, ...users] = await guests(url, "Host", "One", "Two", "Watcher");
    const stirrer = await host.create(game);
    const id = stirrer.room.roomId;
    const join = async (at) => {
      const viewer = at < 2 ? at + 1 : null;
      const seen = await users[Math.min(at, 2)].joinById(id, { watch: viewer === null });
      return { viewer, seen, mayKnow: new Set() };
    };
    const clients = [await join(0), await join(1), await join(2)];
    await reach([stirrer], 3);

    for (const { stir, dropOrReturn, joinAfresh } of script) {
      const chosen = clients[dropOrReturn % clients.length];
      if (stir !== undefined) await stirrer.move("stir", { seed: stir });
      else if (joinAfresh !== undefined) {
        const at = Math.min(joinAfresh, clients.length);
        clients[at] = await join(at);
      } else if (chosen.reconnect) {
        await chosen.reconnect();
        chosen.reconnect = undefined;
      } else {
        chosen.reconnect = await chosen.seen.drop();
        await expect
          .poll(() => roomOf(id).clients.getById(chosen.seen.room.sessionId))
          .toBeUndefined();
      }

      const { state } = roomOf(id).match;
      const present = clients.filter(({ reconnect }) => !reconnect);
      await reach(
        present.map(({ seen }) => seen),
        state.step,
      );
      for (const { viewer, seen, mayKnow } of present) {
        for (const word of JSON.stringify(allowed(state, viewer)).match(SECRET) ?? [])
          mayKnow.add(word);
        const sent = new Set(seen.bytes.match(SECRET));
        expect(
          [...sent].filter((word) => !mayKnow.has(word)),
          "secrets in the bytes",
        ).toEqual([]);
        expect(sent.size).toBe(mayKnow.size);
      }
      for (const { viewer, seen } of present) {
        const { boxes, shelf } = seen.state;
        expect({ boxes, shelf }).toEqual(allowed(state, viewer));
      }
    }
  }
  const check = (game) =>
    fc.check(
      fc.asyncProperty(scripts, (script) => follow(game, script)),
      { seed: 1, numRuns: 6, endOnFailure: true },
    );

  test("no client's bytes hold a secret that it was not granted while it was there", async () => {
    expect((await check("vault")).errorInstance).toBeNull();
  });

  test.each(PLANTED)("a wrong filter on %s is found in the bytes", async (field) => {
    const { errorInstance } = await check(`leaky-${PLANTED.indexOf(field)}`);
    expect(errorInstance.message).toContain("secrets in the bytes");
  });

  test("collections keep their identity across patches, and their callbacks across reconnects", async () => {
    const [host, one, two] = await guests(url, "Host", "One", "Two");
    const stirrer = await host.create("vault");
    const seen = await one.joinById(stirrer.room.roomId);
    await two.joinById(stirrer.room.roomId);
    await reach([stirrer], 3);

    const [tracked, callbacks] = [{ boxes: new Set(), shelf: new Set() }, Callbacks.get(seen.room)];
    let removals = 0;
    for (const [name, items] of Object.entries(tracked)) {
      callbacks.onAdd(name, (item) => items.add(item));
      callbacks.onRemove(name, (item) => items.delete(item) && removals++);
    }
    for (let seed = 0; seed < 30; seed++) {
      const { boxes, shelf } = seen.room.state;
      const reconnect = seed % 5 === 4 && (await seen.drop());
      const { step } = await stirrer.move("stir", { seed });
      if (reconnect) await reconnect();
      await reach([seen], step);
      const { state } = seen.room;
      // Schema's decoder copies every collection when it reads a full state.
      if (!reconnect) expect(state.boxes === boxes && state.shelf === shelf).toBe(true);
      for (const [name, items] of Object.entries(tracked)) {
        const held = [...state[name].values()];
        expect([items.size, held.every((item) => items.has(item))]).toEqual([held.length, true]);
      }
    }
    expect(removals).toBeGreaterThan(5);
  });
});

test("nothing that a player or a spectator can read holds another's secret or the seed", async () => {
  const { id, users, ada, bo, cy } = await startAuction(url);
  const { origin, state } = roomOf(id).match;
  const readBy = async (user, seen) => {
    const paths = ["", `/${id}`, `/${id}/replay`, `/${id}/events`].map(
      (path) => `/games/auction${path}`,
    );
    const pages = await Promise.all([...paths, "/games", "/me/matches"].map(user.get));
    const reservation = await reserve(url, "joinById", id, { watch: true }, user.token);
    const text = seen.bytes + JSON.stringify([pages, reservation, roomOf(id).metadata]);
    const secrets = [...state.seats.map(({ note }) => note), origin.seed, users[0].token];
    return secrets.map((secret) => text.includes(secret));
  };
  expect(await Promise.all([ada, bo, cy].map((seen, at) => readBy(users[at], seen)))).toEqual([
    [true, false, false, false],
    [false, true, false, false],
    [false, false, false, false],
  ]);
});

test("a seed is 256 bits that owe nothing to the time or to Math.random", async () => {
  const ada = await guest(url, "Ada");
  const now = Date.now();
  const frozen = [
    vi.spyOn(Date, "now").mockReturnValue(now),
    vi.spyOn(Math, "random").mockReturnValue(0.5),
  ];
  const ids = [];
  for (let made = 0; made < 5; made++) ids.push((await ada.create("auction")).room.roomId);
  for (const spy of frozen) spy.mockRestore();

  const seeds = ids.map((id) => roomOf(id).match.origin.seed);
  expect(seeds).toEqual(Array(5).fill(expect.stringMatching(/^[0-9a-f]{64}$/)));
  expect(new Set([...seeds, ...ids].map((text) => text.slice(0, 12))).size).toBe(10);
  expect(seeds.filter((seed, at) => seed.includes(ids[at]))).toEqual([]);
});

test("a sealed choice that is waiting leaves no trace in others' frames or history", async () => {
  const afterBidding = async (amount) => {
    const { id, users, ada, bo, cy } = await startAuction(url);
    const from = [bo, cy].map(({ room }) => room.frames.length);
    await reach([bo, cy], (await ada.move("bid", { amount })).step);
    const read = (path) => users[2].get(`/games/auction/${id}${path}`);
    const { at: _, ...replay } = await read("/replay");
    const frames = [bo, cy].map(({ room }, at) => room.frames.slice(from[at]));
    const { events } = await users[1].get(`/games/auction/${id}/replay`);
    return {
      others: [frames, replay, events, await read("/events")],
      own: ada.room.frames.slice(-2),
    };
  };
  const [low, high] = [await afterBidding(0), await afterBidding(9)];
  expect(low.others).toEqual(high.others);
  expect(low.own).not.toEqual(high.own);
});

test.each([
  ["stopped reading", true],
  ["has yet to finish joining", false],
])("what queues up for a spectator who %s is what the others were sent", async (_, acknowledge) => {
  const { id, ada, cy, bid } = await startAuction(url);
  await bid();
  const slow = await bareSpectator(url, id, { acknowledge });
  const { ref } = roomOf(id).clients.getById(slow.sessionId);
  const from = cy.room.frames.length;
  // Corked, the socket holds on to the very buffers that it is given, as one that is backed up does.
  ref._socket.cork();
  for (let shouts = 0; shouts < 20; shouts++) {
    await reach([cy], (await ada.move("shout", { length: 5000 + 500 * (shouts % 4) })).step);
  }
  if (acknowledge) expect(ref.bufferedAmount).toBeGreaterThan(100_000);
  else slow.acknowledge();
  ref._socket.uncork();

  const sent = cy.room.frames.slice(from);
  await expect.poll(() => slow.frames.length).toBe(3 + sent.length);
  expect(Buffer.concat(slow.frames.slice(3)).equals(Buffer.concat(sent))).toBe(true);
  expect([ada.bytes, Buffer.concat(slow.frames)].map((got) => got.includes("secret"))).toEqual([
    true,
    false,
  ]);
});
