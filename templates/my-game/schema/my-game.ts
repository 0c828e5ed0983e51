// What a client may import: the state, the moves and the events. The rules are in rooms/.
import { ArraySchema, args, filter, GameState, owner, Seat, spec, type, z } from "facedown";

/** The deck holds one card of each number from 1 to this. */
export const HIGHEST = 12;

/** One seat's part of the state. */
export class Player extends Seat {
  /** Without the filter, everyone would be sent these cards. `npm run check` would say so. */
  @filter(owner) @type(["uint8"]) hand = new ArraySchema<number>();
  /** The card that it played to the last trick, or 0. */
  @type("uint8") played = 0;
  @type("uint8") tricks = 0;
}

/** The whole state. */
export class Table extends GameState {
  @type([Player]) seats = new ArraySchema<Player>();
  /** The cards that were not dealt. A field with no `@type` never leaves the server. */
  deck: number[] = [];
}

/** The game's names and types, which its rules, bots and clients share. */
export const gameSpec = spec({
  id: "my-game",
  name: "My Game",
  state: Table,
  // This keeps `deck` out of the types that a page or a bot gets. List every field with no `@type`.
  serverOnly: ["deck"],
  seats: 2,
  phases: ["deal", "play", "score"],
  moves: { play: args<{ card: number }>() },
  // `GET /games` gives these to programs and language models that have never seen the game.
  description:
    "Each player has a hidden `hand` of five cards, out of the numbers 1 to 12. Both lay one face down. " +
    "The higher takes the trick, unless the lower is just one under it. " +
    "The first whose `tricks` reach the option `tricksToWin` wins.",
  meanings: { play: "Lay `card`, a number in your hand, face down." },
  events: { trick: args<{ cards: number[]; winner: number }>() },
  rules: z.object({
    tricksToWin: z.int().min(1).max(3).default(3).describe("How many tricks win the match"),
  }),
});

/** The higher card wins, unless the lower is just one under it. */
export const beats = (card: number, other: number) => card === other - 1 || card > other + 1;
