import { Metadata } from "@colyseus/schema";
import { ColyseusTestServer } from "@colyseus/testing";
import { seededChance } from "facedown";
import { expect, test } from "vitest";
import { rooms } from "../../rooms/index.ts";
import { annotationsOf } from "../../src/state/decorators.ts";
import { observe, playAtRandom, reach } from "../support/guest.ts";
import { dealFrom } from "../support/seed.ts";
import { testServer } from "../support/server.ts";

const turnBased = rooms.filter(({ game }) => game.spec.turnBased);
const recording = (Room) =>
  class extends Room {
    /** The match after each step, secrets and all. */
    steps = [];
    onBeforePatch() {
      this.steps[this.match.state.step] = this.match;
    }
  };
const colyseus = new ColyseusTestServer(
  (await testServer({ rooms: turnBased.map(recording) })).colyseus,
);

/** Plays through Colyseus's test kit, with a spectator from the start and one who comes late. */
async function play(game, options, moves) {
  const room = await colyseus.createRoom(game, { pace: 0, ...options });
  const join = async (how) => observe(await colyseus.sdk.joinById(room.roomId, how));
  const early = await join({ watch: true });
  const seats = [];
  while (seats.length < room.match.terms.seats) seats.push(await join());
  await reach(seats, room.state.step);
  const chance = seededChance(1);
  await playAtRandom(seats, chance, 3);
  const clients = [...seats, early, await join({ watch: true })];
  await playAtRandom(seats, chance, moves);
  await reach(clients, room.state.step);

  const received = clients.flatMap(({ updates, states }, at) => {
    expect(updates.map(({ step }) => step - updates[0].step)).toEqual([...updates.keys()]);
    const viewer = at < seats.length ? at : null;
    return updates.map((update, at) => ({
      viewer,
      update,
      decoded: states[at],
      match: room.steps[update.step],
    }));
  });
  return received.filter(({ update }) => update.step > 0);
}

/** A view worked out from the declarations alone, with none of the code that sends one. */
function declaredView(declared, value, viewer, root) {
  const within = (type, part) => declaredView(type, part, viewer, root);
  if (declared.array) return value.map((item) => within(declared.array, item));
  if (declared.map) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, within(declared.map, item)]),
    );
  }
  if (typeof declared !== "function") return declared === "float32" ? Math.fround(value) : value;
  const fields = Object.entries(Metadata.getFields(declared)).map(([name, type]) => {
    const { filters = [], codec } = annotationsOf(declared.prototype).get(name) ?? {};
    const shown = filters.every((sees) => sees(viewer, value, root)) ? (value[name] ?? null) : null;
    if (shown === null) return [name, type.array ? [] : type.map && {}];
    return [name, codec ? codec.encode(shown) : within(type, shown)];
  });
  return Object.fromEntries(fields);
}

test.each(turnBased.map(({ game }) => [game.spec.id, game.spec]))(
  "%s: after every step, each client holds the view that the schema declares",
  async (id, { state, seats }) => {
    // With some cards, all but one would go broke at a cash table, and nobody would have a turn.
    dealFrom("views");
    const received = await play(id, { seats: Math.min(seats.max, Math.max(seats.min, 3)) }, 20);
    expect(received.length).toBeGreaterThan(8);
    for (const { viewer, update, decoded, match } of received) {
      const view = declaredView(state, match.state, viewer, match.state);
      for (const seat of view.seats) seat.connected = seat.status !== "empty";
      expect(decoded, `step ${update.step}, viewer ${viewer}`).toEqual(view);
      expect(update).toMatchObject({ seat: viewer, waiting: match.waiting });
      expect(update.turn?.offers).toEqual(viewer === null ? undefined : match.turn(viewer)?.offers);
    }
  },
);

/** "Who sees what" in Poker Mario Kart's rules, with no use of its schema or its filter. */
function kartView(state, viewer) {
  const { deck: _deck, discards: _discards, seats, ...table } = state;
  const shown = ["showdown", "gameOver"].includes(state.phase);
  const seen = seats.map((player, seat) => {
    const blind = player.effects.some(({ id }) => id === "blind");
    const hand = shown || (seat === viewer && !blind) ? player.hand : [];
    return { ...player, hand, cardCount: player.hand.length, connected: player.name !== "" };
  });
  return { ...table, seats: seen };
}

test("Poker Mario Kart shows each client what its rules say, Blind and showdowns included", async () => {
  const met = new Set();
  for (let played = 0; played < 30 && met.size < 3; played++) {
    const received = await play("poker-mario-kart", { rules: { anteStep: 5 }, pace: 0.0001 });
    for (const { viewer, decoded, match } of received) {
      expect(decoded).toEqual(kartView(match.state, viewer));
      const own = decoded.seats[viewer];
      if (own?.cardCount === 5) met.add(own.hand.length === 0 ? "blind" : "sighted");
      if (decoded.phase === "showdown") met.add("showdown");
    }
  }
  expect([...met].sort()).toEqual(["blind", "showdown", "sighted"]);
});

test.each(["poker-mario-kart", "holdem"])(
  "%s has the fields that poker clients read",
  async (id) => {
    const received = await play(id, { seats: 2 }, 10);
    const { decoded, viewer } = received.find(
      ({ update, decoded }) => update.turn && decoded.seats[update.seat].cardCount > 0,
    );
    expect(decoded.pot).toEqual(expect.any(Number));
    const { chips, hand, cardCount } = decoded.seats[1 - viewer];
    expect([typeof chips, hand, cardCount > 0]).toEqual(["number", [], true]);
  },
);
