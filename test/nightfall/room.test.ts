import { defineGame, seededChance } from "facedown";
import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { NightfallRoom } from "../../rooms/nightfall/room.ts";
import { game } from "../../rooms/nightfall/rules.ts";
import { testClock } from "../support/clock.ts";
import { guest, playAtRandom, reach } from "../support/guest.ts";
import { testServer } from "../support/server.ts";

let deal: string[];
/** Nightfall with the roles of `deal`, and with any other change that a test plants. */
function dealt(id, changes = {}) {
  const { definition, spec } = game;
  const setup = (context) =>
    definition.setup({ ...context, chance: { ...context.chance, shuffle: () => deal } });
  return gameRoom(defineGame({ ...spec, id }, { ...definition, setup, ...changes }));
}
const who = ({ players }) =>
  players.filter(({ role }) => role !== "villager").map(({ seat }) => seat);
const { phases } = game.definition;
const careless = dealt("careless", { phases: { ...phases, night: { ...phases.night, who } } });

const clock = testClock();
const { url } = await testServer({ rooms: [NightfallRoom, dealt("dealt"), careless], clock });
const NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"];

/** Plays a first night in which the last seat is eaten, and gives what everyone was sent in it. */
async function firstNight(id, roles) {
  deal = roles;
  const [watcher, ...users] = await Promise.all(["Eve", ...NAMES].map((name) => guest(url, name)));
  const spectator = await watcher.create(id, { seats: 7, watch: true });
  const seats = [];
  for (const user of users) seats.push(await user.joinById(spectator.room.roomId));
  const all = [...seats, spectator];
  await reach(all, 7);
  const began = clock.now();
  const marks = all.map(({ room, updates }) => [room.frames.length, updates.length - 1]);
  // Nobody but the pack may notice that a wolf speaks.
  const wolf = seats[roles.indexOf("wolf")];
  await wolf.request("chat", { text: "Gus?", channel: "wolves" });
  for (const [seat, seen] of seats.entries()) {
    if (!seen.update.turn) continue;
    await clock.advance(1000);
    const target = roles[seat] === "wolf" ? 6 : seat === 0 ? 1 : 0;
    await reach(all, (await seen.move("point", { seat: target })).step);
  }
  // Turn ids and the time of day differ from match to match, whatever the roles.
  const since = (deadline) => deadline - began;
  return all.map(({ room, updates, states, chat }, at) => ({
    sizes: room.frames.slice(marks[at][0]).map(({ length }) => length),
    states: states.slice(marks[at][1]),
    updates: updates.slice(marks[at][1]).map(({ turn, deadlines, step, ...rest }) => {
      const { waiting, events, channels, chosen } = rest;
      const own = turn && { offers: turn.offers, deadline: since(turn.deadline) };
      return { step, waiting, events, channels, chosen, own, deadlines: deadlines.map(since) };
    }),
    fields: updates.slice(marks[at][1] + 1).map(Object.keys),
    chat,
  }));
}

const ONE = ["villager", "wolf", "wolf", "seer", "healer", "villager", "villager"];
const OTHER = ["villager", "healer", "villager", "wolf", "seer", "wolf", "villager"];
const ONLOOKERS = [0, 6, 7];
const seenByOnlookers = (night) => ONLOOKERS.map((at) => night[at]);

test("a night looks the same to a villager and a spectator, whoever has the roles", async () => {
  const [one, other] = [await firstNight("dealt", ONE), await firstNight("dealt", OTHER)];
  expect(seenByOnlookers(one)).toEqual(seenByOnlookers(other));
  expect(one[7].updates.map(({ waiting }) => waiting.length)).toEqual([7, 6, 5, 4, 3, 2, 1, 0]);
  expect(one[7].states.at(-1)).toMatchObject({ phase: "dawn", victim: 6 });
  expect(one.map(({ chat }) => chat.length)).toEqual([0, 1, 1, 0, 0, 0, 0, 0]);
  // Even the length of what a seat is sent does not tell the seer from the healer or a villager.
  expect([one[4].sizes, one[4].updates[0].own]).toEqual([other[4].sizes, other[4].updates[0].own]);
});

test("it would not, if villagers slept through it", async () => {
  const [one, other] = [await firstNight("careless", ONE), await firstNight("careless", OTHER)];
  expect(one[7].updates).not.toEqual(other[7].updates);
});

test.each([5, 12])(
  "one random player and bots finish at %d seats, with no time passing",
  async (seats) => {
    const seen = await (await guest(url, "Ann")).create("nightfall", {
      seats,
      bots: seats - 1,
      pace: 0,
    });
    await playAtRandom([seen], seededChance(seats));
    expect(seen.state.ending).toMatch(/wolves/);
  },
);

test("a host's table is paused at night, follows a plan, and is played again", async () => {
  const [ann, bo] = await Promise.all(["Ann", "Bo"].map((name) => guest(url, name)));
  const host = await ann.create("nightfall", { start: "host", seats: 8, pace: 0 });
  const seats = [host, await bo.joinById(host.update.host.code)];
  for (let bots = 0; bots < 3; bots++) await host.act("addBot");
  await reach(seats, (await host.act("start")).step);
  await host.until(({ update }) => update.waiting.length === 2);

  for (const seat of seats) await reach(seats, (await seat.act("pause")).step);
  expect(await host.request("plan", { moves: [{ name: "point", args: { seat: 1 } }] })).toEqual({});
  await clock.advance(120_000);
  expect([host.state.phase, host.update.waiting]).toEqual(["night", [0, 1]]);
  for (const seat of seats) await reach(seats, (await seat.act("resume")).step);
  await clock.advance(5000);
  await host.until(({ update }) => update.chosen);
  expect(host.update.chosen).toEqual({ name: "point", args: { seat: 1 } });
  await seats[1].until(({ update }) => update.waiting.length === 1);
  expect(JSON.stringify(seats[1].updates)).not.toMatch(/"plan"|"chosen"/);

  await playAtRandom(seats, seededChance(1));
  const { id } = await seats[1].request("rematch");
  const again = [await bo.joinById(id), await ann.joinById(id)];
  await again[0].until(({ state }) => state.seats.every(({ status }) => status !== "empty"));
  // Whoever came first is the new host, so a party need not wait for someone who has gone home.
  await reach(again, (await again[0].act("start")).step);
  expect(again.map(({ update }) => update.seat)).toEqual([2, 1]);
  expect(again[0].state).toMatchObject({ round: 1, seats: { length: 5 } });
});
