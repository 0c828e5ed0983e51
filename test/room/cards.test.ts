import {
  ArraySchema,
  defineGame,
  filter,
  GameState,
  int,
  owner,
  Schema,
  Seat,
  spec,
  type,
} from "facedown";
import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { testClock } from "../support/clock.ts";
import { reach } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { guests } from "./auction.ts";

const isUp = (_viewer, card) => card.up;

class Card extends Schema {
  @filter(isUp) @type("string") face = "";
  up = true;
}
class Player extends Seat {
  @filter((viewer, player) => player.open || owner(viewer, player)) @type([Card]) hand =
    new ArraySchema();
  open = false;
}
class Table extends GameState {
  @type([Player]) seats = new ArraySchema();
  @type([Card]) row = new ArraySchema();
}

const moves = {
  lay({ state }) {
    state.row = ["As", "Kd", "Qh"].map((face) => ({ face, up: true }));
  },
  hide({ state }, { cut }) {
    state.row = [...state.row.slice(cut), ...state.row.slice(0, cut)].map((card) =>
      Object.assign(card, { up: false }),
    );
  },
  draw: ({ state, player }) =>
    void player.hand.push(Object.assign(state.row.shift(), { up: true })),
  discard: ({ player }) => void player.hand.shift(),
  show: ({ player }) => void Object.assign(player, { open: true }),
};
const offers = () => ({
  lay: true,
  hide: { cut: int(0, 2) },
  draw: true,
  discard: true,
  show: true,
});
const game = defineGame(spec({ id: "shells", state: Table, seats: 2, phases: ["play"], moves }), {
  phases: { play: { offers, moves } },
});
// The first update has the server's time, which must be the same in every match that is compared.
const { url } = await testServer({ rooms: [gameRoom(game)], clock: testClock() });

async function shuffled(cut) {
  const [first, second] = await guests(url, "Ada", "Bo");
  const ada = await first.create("shells");
  const bo = await second.joinById(ada.room.roomId);
  await reach([ada], 2);
  const play = async (name, args) => reach([bo], (await ada.move(name, args)).step);
  await play("lay");
  expect(bo.state.row).toEqual([{ face: "As" }, { face: "Kd" }, { face: "Qh" }]);
  await play("hide", { cut });
  return { ada, bo, play };
}

test("nothing in the frames follows a card that was seen through a shuffle", async () => {
  const frames = [];
  for (const cut of [0, 1, 2]) {
    const { ada, bo, play } = await shuffled(cut);
    await play("draw");
    frames.push([ada, bo].map(({ room }) => Buffer.concat(room.frames.slice(1)).toString("hex")));
  }
  const distinct = (seat) => new Set(frames.map((pair) => pair[seat])).size;
  expect([distinct(0), distinct(1)]).toEqual([3, 1]);
});

test("a hand is right for its owner as it grows and loses its front, and for all once shown", async () => {
  const { ada, bo, play } = await shuffled(1);
  const hands = [];
  for (const move of ["draw", "draw", "discard", "draw", "show"]) {
    await play(move);
    hands.push([ada, bo].map(({ state }) => state.seats[0].hand.map(({ face }) => face).join(" ")));
  }
  expect(hands).toEqual([
    ["Kd", ""],
    ["Kd Qh", ""],
    ["Qh", ""],
    ["Qh As", ""],
    ["Qh As", "Qh As"],
  ]);
});
