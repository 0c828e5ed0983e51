import type { Result } from "../engine/events.ts";

/** A match, and who sits in it. A bot's `user` is null. */
export interface MatchData {
  match: string;
  game: string;
  seats: { seat: number; user: string | null; name: string }[];
}

/** A user's turn. Its `deadline` is in epoch milliseconds, or null. */
export interface TurnData {
  match: string;
  game: string;
  seat: number;
  user: string;
  deadline: number | null;
}

/** What a studio's backend is told. `timestamp` is in ISO 8601. It never holds a secret. */
export type ServerEvent = { timestamp: string } & (
  | { type: "match.started"; data: MatchData }
  | { type: "match.ended"; data: MatchData & { result: Result } }
  | { type: "turn.opened" | "turn.due"; data: TurnData }
);
