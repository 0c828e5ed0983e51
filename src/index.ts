// What a game's schema, rules and bots import. All of it is safe in a browser.
export { ArraySchema, MapSchema, Schema, type } from "@colyseus/schema";
export { z } from "zod";
export { type Bot, randomBot } from "./bots/bot.ts";
export { playMatch } from "./bots/play.ts";
export type { Step } from "./engine/advance.ts";
export { apart } from "./engine/apart.ts";
export { type Chance, seededChance } from "./engine/chance.ts";
export { type Choice, counts, int, one, some, text } from "./engine/choices.ts";
export {
  type Context,
  type Definition,
  defineGame,
  type Game,
  type Migration,
  type Offers,
  type Phase,
  type Reading,
  type SeatContext,
  type Seated,
  type Sight,
} from "./engine/definition.ts";
export { type EventOf, only, type Result } from "./engine/events.ts";
export type { Input } from "./engine/input.ts";
export { Match } from "./engine/match.ts";
export { type Move, type Offer, positions } from "./engine/offers.ts";
export { clockwise, seatAfter } from "./engine/order.ts";
export { isRefusal, type Refusal, type RefusalCode, refuse } from "./engine/refusal.ts";
export {
  args,
  type Chosen,
  type MoveOf,
  type PhaseOf,
  type PlayerOf,
  type RulesOf,
  type Spec,
  type SpecTypes,
  type StateOf,
  spec,
  type ViewOf,
} from "./engine/spec.ts";
export type { Terms } from "./engine/terms.ts";
export {
  type ActionOf,
  findOffer,
  type OfferOf,
  type SealedOf,
  valuesOf,
} from "./engine/typed-offers.ts";
export { decodeText } from "./protocol/text-file.ts";
export { GameState, RoundRecord, Seat, type Viewer } from "./state/classes.ts";
export { type Codec, codec, filter, json, owner, seatsOfTeam, team } from "./state/decorators.ts";
export { type Plain, plain, type Sent } from "./state/plain.ts";
