// What a page or an agent imports to play. It is safe in a browser.
export type { LedgerEntry, Receipt } from "../bank/entry.ts";
export type { User } from "../engine/input.ts";
export type { Done } from "../engine/requests.ts";
export type { Featured, Listing, OpenTable } from "../lobby/protocol.ts";
export type {
  ChatLine,
  ClassOutline,
  FieldOutline,
  GameInfo,
  Rematch,
  ReplayStep,
  StepEvents,
  Summary,
  Update,
} from "../room/protocol.ts";
export type { InspectedView, Inspection } from "../server/inspect-protocol.ts";
export { checkReceipt } from "./chain.ts";
export { Client, type CreateOptions, type JoinOptions } from "./client.ts";
export type { Status } from "./link.ts";
export type { Session } from "./session.ts";
