// Compiled, never run. Each mistake stands beside the same thing written correctly.
import {
  ArraySchema,
  args,
  type Bot,
  type Choice,
  defineGame,
  findOffer,
  GameState,
  type Move,
  type Offer,
  Seat,
  type Sight,
  type Spec,
  type StateOf,
  spec,
  type,
  valuesOf,
} from "facedown";
import type { Client, Session } from "facedown/client";
import { heldBy, objectWorld, Thing } from "facedown/kits/objects";
import { useEvents, useLobby, useMatch } from "facedown/react";
import { testMatch } from "facedown/testing";

class Trader extends Seat {
  @type("uint8") coins = 0;
  plan = "";
}

class Market extends GameState {
  @type([Trader]) seats = new ArraySchema<Trader>();
  deck: number[] = [];
}

const declared = {
  id: "market",
  state: Market,
  seats: 2,
  moves: {
    settle: args<{ corner: number; side: "left" | "right" }>(),
    discard: args<{ cards: string[] }>(),
    pass: {},
  },
  actions: { gift: args<{ coins: number }>() },
};
const market = spec({ ...declared, phases: ["play"], serverOnly: ["deck", "plan"] });
const unlisted = spec({ ...declared, phases: ["play"] });

const game = defineGame(market, {
  phases: {
    play: { enter: ({ state }) => void state.deck.push(state.seats[0]?.plan.length ?? 0) },
  },
});

export async function client(client: Client) {
  const session = await client.create(market);
  for (const offer of session.turn?.offers ?? []) {
    if (offer.name === "settle") {
      const [side = "left"] = offer.args.side.of;
      await session.move("settle", { corner: valuesOf(offer.args.corner)[0] ?? 0, side });
    }
    if (offer.name === "discard") await session.move("discard", { cards: offer.args.cards.of });
    // @ts-expect-error: no such offer
    if (offer.name === "setle") return;
  }
  findOffer(session.actions, "gift")?.args.coins.kind satisfies "one" | "int" | undefined;
  findOffer(session.actions, "resign");
  // @ts-expect-error: no such action
  findOffer(session.actions, "gfit");
  // @ts-expect-error: no such offer, in an update
  session.on("update", ({ turn }) => turn?.offers[0]?.name === "setle");
  if (session.chosen?.name === "settle") session.chosen.args.corner satisfies number;
  session.onEvents(({ events: [event] }) => event?.type === "gameOver" && event.winners);

  session.state.seats[0]?.coins;
  // @ts-expect-error: never sent
  session.state.deck;
  // @ts-expect-error: never sent, in a seat
  session.state.seats[0]?.plan;
  // @ts-expect-error: never sent, in a replay
  (await client.replay(market, session.id)).state.deck;
}

export const bot: Bot<typeof market> = ({ offers, view }, chance) => {
  // @ts-expect-error: no such offer
  findOffer(offers, "setle");
  // @ts-expect-error: never sent
  view.deck;
  const settle = findOffer(offers, "settle")?.args;
  if (!settle) return { name: "pass" };
  const corner = chance.pick(valuesOf(settle.corner));
  return { name: "settle", args: { corner, side: chance.pick(valuesOf(settle.side)) } };
};

export function testKit() {
  const table = testMatch(game);
  const ann = table.seat(0);
  ann.move("discard", { cards: valuesOf(findOffer(ann.offers, "discard")?.args.cards) });
  // @ts-expect-error: no such offer
  ann.offers.some(({ name }) => name === "setle");
  // @ts-expect-error: no such action
  ann.actions.some(({ name }) => name === "gfit");
  table.state.deck;
  // @ts-expect-error: never sent
  ann.view.deck;
}

export function useHooks(client: Client) {
  const match = useMatch(client, market, "id");
  void match.move("pass");
  (match.pending ?? match.chosen)?.args.corner;
  // @ts-expect-error: no such move is on its way
  match.pending?.name === "setle";
  // @ts-expect-error: no such move
  void match.move("setle");
  // @ts-expect-error: never sent
  match.state?.deck;
  // @ts-expect-error: no such event
  useEvents(match.session).some(({ type }) => type === "gameOvre");
  // @ts-expect-error: no such option
  void useLobby(client, market).create({ botts: 1 });
}

const world = objectWorld({ size: { x: 9, y: 9, z: 1 }, maxSpeed: 1, kinds: { crate: Thing } });
class Yard extends world.State {
  @type([Seat]) seats = new ArraySchema<Seat>();
}
const yard = spec({ id: "yard", state: Yard, seats: 1, phases: ["day"], serverOnly: ["_flight"] });
export const carried = ({ view }: Sight<typeof yard>) => heldBy(view, 0)?.transform;

/** What was written for offers with no types of their own is still right. */
export function untyped(session: Session<typeof unlisted>, any: Session, field: string) {
  const offers = session.turn?.offers ?? [];
  offers satisfies Offer[];
  session.actions satisfies Offer[];
  session.chosen satisfies Move | null;
  session.state satisfies StateOf<typeof unlisted>;
  offers.find(({ name }) => name === "settle")?.args.corner?.kind;
  offers[0]?.args[field] satisfies Choice | undefined;
  for (const { args } of offers) Object.values(args).map(({ kind }) => kind);
  for (const { args } of any.turn?.offers ?? []) Object.entries(args).map(([, { kind }]) => kind);
  Object.values(any.actions[0]?.args ?? {}).map(({ kind }) => kind);
  const erased: Session[] = [session];
  return erased;
}

export const generic = <S extends Spec>({ offers, view }: Sight<S>, session: Session<S>) => {
  const all: Offer[] = [...offers, ...session.actions];
  const kinds = offers.flatMap(({ args }) => Object.values(args).map(({ kind }) => kind));
  return [all, kinds, view.seats[0]?.name, session.state.over];
};
