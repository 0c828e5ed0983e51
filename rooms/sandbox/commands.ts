import { clockwise, type Definition, refuse, type SeatContext, z } from "facedown";
import { command, objectCommand, ofKind, turned } from "facedown/kits/objects";
import { byId, dealCards, drawCards, moveCard, shuffleZone, type Zone } from "facedown/kits/table";
import type { Sandbox, SandboxThing } from "../../schema/sandbox.ts";
import { cardsOf, DECK_PLACE, handOf, inFrontOf, newPile, showTable, stack } from "./piles.ts";

const count = z.int().min(1).max(52).default(1);

/** Rolls a die for all to see. */
export function roll(
  { chance, reveal, emit, seat }: SeatContext<Sandbox>,
  die: SandboxThing<"die">,
): void {
  die.value = reveal(chance.die());
  die.rolls++;
  emit("rolled", { seat, id: die.id, value: die.value });
}

function shuffle({ state, chance }: SeatContext<Sandbox>, zone: Zone<number>): void {
  for (const card of zone.cards) card.faceUp = false;
  shuffleZone(state.table, zone, chance);
}

function pileCommand<Shape extends z.ZodRawShape>(
  fields: Shape,
  run: (
    context: SeatContext<Sandbox>,
    zone: Zone<number>,
    data: z.output<z.ZodObject<Shape>>,
  ) => void,
) {
  return objectCommand<Sandbox, Shape>(fields, (context, thing, data) => {
    if (thing.kind !== "pile")
      return refuse("bad-args", "That can be done only with cards.", { cause: "not-cards" });
    run(context, cardsOf(context.state, thing), data);
    showTable(context);
    return undefined;
  });
}

/** What players can do besides carrying. Each is a request of its own name. */
export const commands: Definition<Sandbox>["commands"] = {
  flip: pileCommand({}, ({ emit, seat }, zone) => {
    for (const card of zone.cards.reverse()) card.faceUp = !card.faceUp;
    emit("flipped", { seat, id: zone.name });
  }),
  shuffle: pileCommand({}, (context, zone) => {
    shuffle(context, zone);
    context.emit("shuffled", { seat: context.seat, id: zone.name, count: zone.cards.length });
  }),
  draw: pileCommand({ count }, ({ state, seat, emit }, zone, { count }) => {
    emit("drew", { seat, count: drawCards(state.table, zone, handOf(state, seat), count).length });
  }),
  deal: pileCommand({ count }, ({ state, seat, players, emit }, zone, { count }) => {
    const before = zone.cards.length;
    const hands = clockwise(players, seat).map((player) => handOf(state, player.seat));
    dealCards(state.table, zone, hands, count);
    emit("dealt", { seat, count: before - zone.cards.length });
  }),
  turn: objectCommand({}, ({ seat }, thing) => {
    if (thing.fixed || thing.holder === seat || thing._flight) {
      return refuse("bad-args", "Only something that lies loose can be turned.", {
        cause: "not-loose",
      });
    }
    thing.transform = turned(thing.transform, { x: 0, y: 0, z: Math.PI / 2 });
    return undefined;
  }),
  roll: objectCommand({}, (context, thing) => {
    if (thing.kind !== "die")
      return refuse("bad-args", "Only a die can be rolled.", { cause: "not-a-die" });
    roll(context, thing);
    return undefined;
  }),
  play: command(
    z.object({ card: z.int(), faceUp: z.boolean().default(true) }),
    (context, { card, faceUp }) => {
      const { state, seat, emit } = context;
      const face = byId(handOf(state, seat).cards, card)?.face;
      if (face === undefined)
        return refuse("bad-args", "That card is not in your hand.", { cause: "not-in-hand" });
      const pile = newPile(state, inFrontOf(state, seat));
      moveCard(state.table, card, cardsOf(state, pile), { faceUp });
      showTable(context);
      emit("played", { seat, id: pile.id, ...(faceUp && { face }) });
      return undefined;
    },
  ),
  gather(context) {
    const { state, seat, emit } = context;
    const piles = ofKind(state, "pile").map((pile) => cardsOf(state, pile));
    const hands = state.seats.map((player) => handOf(state, player.seat));
    const deck = newPile(state, DECK_PLACE);
    for (const { cards } of [...piles, ...hands]) stack(state, cards, deck);
    shuffle(context, cardsOf(state, deck));
    showTable(context);
    emit("gathered", { seat });
    return undefined;
  },
};
