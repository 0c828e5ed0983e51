import { seededChance } from "facedown";
import { afterAll, expect, test, vi } from "vitest";
import { rooms } from "../../rooms/index.ts";
import { randomMove } from "../../src/engine/offers.ts";
import { SNAPSHOT_EVERY, Timeline } from "../../src/replay/timeline.ts";
import { readView } from "../../src/state/view.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";

const limits = { messagesPerSecond: 10_000, requestsPerMinute: 100_000 };
const { url } = await testServer({ rooms, limits });
const specs = rooms.map(({ game }) => game.spec).filter(({ turnBased }) => turnBased);

// Seeking does not depend on who asks, and is most of the work, so the viewers share each seek.
const sought = new Map();
const { seek } = Timeline.prototype;
const sharedSeek = vi.spyOn(Timeline.prototype, "seek").mockImplementation(function (step) {
  const key = `${this.id} ${step}`;
  if (!sought.has(key)) sought.set(key, seek.call(this, step));
  return sought.get(key);
});
afterAll(() => sharedSeek.mockRestore());

test.each(specs)(
  "$id: each step replays as each seat and a spectator received it",
  async (spec) => {
    const seats = Math.max(spec.seats.min, Math.min(spec.seats.max, 2));
    const users = await Promise.all(
      Array.from({ length: seats + 1 }, (_, at) => guest(url, `Guest ${at}`)),
    );
    const viewers = [
      await users[0].create(spec.id, { seats, pace: 0, turnSeconds: 0, watch: true }),
    ];
    const [watcher] = viewers;
    const id = watcher.room.roomId;
    for (const user of users.slice(1)) viewers.push(await user.joinById(id));

    const chance = seededChance(spec.id);
    const mover = () => viewers.find(({ update }) => update.turn);
    // Each step is fetched once for each viewer, so a large table does not play on to a snapshot.
    const lastStep = seats > 2 ? 30 : SNAPSHOT_EVERY + 10;
    const mayGoOn = () => watcher.update.step < lastStep && !watcher.state.over;
    // Random play can leave a cash table with one player who has chips.
    const broke = () =>
      viewers.find(({ update, state }) => state.seats[update.seat]?.status === "away");
    const caughtUp = (step) =>
      Promise.all(viewers.map((seen) => seen.until(({ update }) => update.step >= step)));
    await caughtUp(seats);
    while (mayGoOn()) {
      await Promise.race(viewers.map((seen) => seen.until(() => mover() || broke() || !mayGoOn())));
      const seat = mover() ?? broke();
      if (!seat) break;
      const actions = seat.updates.findLast(({ actions }) => actions).actions;
      const offers = seat.update.turn?.offers ?? actions.filter(({ name }) => name === "topUp");
      const { name, args } = randomMove(offers, chance);
      await caughtUp((await seat[seat.update.turn ? "move" : "act"](name, args)).step ?? 0);
    }

    expect(watcher.updates.length).toBeGreaterThan(seats + 1);
    for (const [at, { updates, states }] of viewers.entries()) {
      for (const [index, { step, seat, events }] of [...updates.entries()]) {
        const replayed = await users[at].get(`/games/${spec.id}/${id}/replay?step=${step}`);
        const live = { step, seat, events, state: readView(spec.shape, states[index]) };
        expect({ ...replayed, state: readView(spec.shape, replayed.state) }).toEqual({
          ...live,
          steps: expect.any(Number),
          at: expect.any(Number),
        });
      }
    }
  },
);
