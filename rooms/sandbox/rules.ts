import { fullDeck } from "facedown/kits/cards";
import { defineObjectGame, lengthOf, ofKind, transformOf } from "facedown/kits/objects";
import { addCards, addZone, drawCards, shuffleZone } from "facedown/kits/table";
import { sandbox, world } from "../../schema/sandbox.ts";
import { commands, roll } from "./commands.ts";
import { cardsOf, DECK_PLACE, handOf, inFrontOf, newPile, showTable, stack } from "./piles.ts";

/** By seat. The first two face each other. */
const TRAYS = [4.5, 1.3, 7.7].flatMap((x) => [
  { x, y: 7 },
  { x, y: 0 },
]);
/** A die that leaves the hand slower than this was only moved. */
const ROLLING_SPEED = 2;

/** The sandbox's rules: what cards and dice do, and nothing about what players may. */
export const game = defineObjectGame(sandbox, world, {
  setup(context) {
    const { state, chance } = context;
    for (const { seat } of state.seats) {
      addZone(state.table, { name: "hand", owner: seat, openTo: "owner" });
    }
    const deck = cardsOf(state, newPile(state, DECK_PLACE));
    addCards(state.table, deck, fullDeck());
    shuffleZone(state.table, deck, chance);
    for (const at of [0, 1]) world.spawn(state, "die", { x: 8.5, y: 3 + at }, { value: 5 + at });
    for (const [row, value] of [1, 5, 25].entries()) {
      for (const x of [0.1, 0.4, 0.7, 1])
        world.spawn(state, "chip", { x, y: 2.7 + row * 0.8 }, { value });
    }
    showTable(context);
  },
  phases: { play: {} },
  commands,
  stations: {
    pile: {
      range: 0.6,
      accepts: ({ kind }) => kind === "pile",
      received(context, thing, pile) {
        stack(context.state, cardsOf(context.state, thing).cards, pile);
        showTable(context);
      },
    },
    tray: {
      range: 1,
      accepts: ({ kind }) => kind === "pile",
      received(context, thing, { seat }) {
        const { state, emit } = context;
        const zone = cardsOf(state, thing);
        const drawn = drawCards(state.table, zone, handOf(state, seat), zone.cards.length);
        showTable(context);
        emit("drew", { seat, count: drawn.length });
      },
    },
  },
  onGrab(context, thing, how) {
    if (how !== "top" || thing.kind !== "pile" || thing.count === 1) return undefined;
    // The object in the hand stays the one that was grabbed, so it is the rest that is new.
    const { state } = context;
    const { position, quaternion } = thing.transform;
    const rest = newPile(state, position);
    rest.transform = transformOf(position, quaternion);
    stack(state, cardsOf(state, thing).cards.slice(0, -1), rest);
    showTable(context);
    return undefined;
  },
  onRelease(context, thing, velocity) {
    if (thing.kind === "die" && lengthOf(velocity) >= ROLLING_SPEED) roll(context, thing);
  },
  onSit({ state, seat }) {
    world.spawn(state, "tray", TRAYS[seat] ?? DECK_PLACE, { seat });
  },
  onLeave(context) {
    const { state, seat } = context;
    const hand = handOf(state, seat);
    const left = cardsOf(state, newPile(state, inFrontOf(state, seat)));
    drawCards(state.table, hand, left, hand.cards.length);
    showTable(context);
    for (const tray of ofKind(state, "tray")) if (tray.seat === seat) world.despawn(state, tray);
  },
  invariants: {
    "every card is in one pile or hand": ({ state }) => {
      const faces = state.table.zones.flatMap(({ cards }) => cards.map(({ face }) => face));
      const shown = [
        ...ofKind(state, "pile").map(({ count }) => count),
        ...state.seats.map(({ cardCount }) => cardCount),
      ].reduce((sum, count) => sum + count, 0);
      return state.round === 0 || [faces.length, new Set(faces).size, shown].every((n) => n === 52);
    },
  },
});
