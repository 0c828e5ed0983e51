// What a page or an agent imports to play. It is safe in a browser.

export type { Cause, ParamsOf } from "../engine/causes.ts";
export type { User } from "../engine/input.ts";
export type { Done } from "../engine/requests.ts";
export type {
  Entry,
  OwnRating,
  Pairing,
  Placed,
  Ranked,
  RatingChange,
  Ticket,
  Tournament,
  TournamentSummary,
} from "../protocol/competition.ts";
export type { InspectedView, Inspection } from "../protocol/inspector.ts";
export type { LedgerEntry, Receipt } from "../protocol/ledger.ts";
export type { Featured, Listing, OpenTable } from "../protocol/lobby.ts";
export type { ChatLine, Plan, Rematch, Update } from "../protocol/messages.ts";
export type {
  ClassOutline,
  FieldOutline,
  GameInfo,
  OwnMatch,
  ReplayStep,
  StepEvents,
  Summary,
} from "../protocol/routes.ts";
export { checkReceipt } from "./chain.ts";
export { Client, type CreateOptions, type JoinOptions, type RatedOptions } from "./client.ts";
export { JoinError } from "./errors.ts";
export type { Heard } from "./event-feed.ts";
export type { Status } from "./link.ts";
export { type LobbyNews, watchLobby } from "./lobby.ts";
export { guardPresses, type Press, PressGuard } from "./press-guard.ts";
export type { Pending, Session } from "./session.ts";
export type { TokenOptions } from "./tokens.ts";
