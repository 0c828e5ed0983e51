import type { Pile } from "../overtake.ts";

/** What one player sees of a match of Overtake. */
export interface View extends Pile {
  seats: { score: number; hand?: number[] }[];
}

/** One player's connection to one match, through the server's own client library. */
export interface Chair {
  lay(place: number): void;
  /** Absent for the floor, which has no state. */
  view?(): View;
  leave(): void;
}

/** What a chair tells its table. */
export interface Onlooker {
  /** The player knows that both seats are taken, and that this many moves have been made. */
  saw(played: number): void;
  failed(problem: unknown): void;
}

/** A player, who has signed in if the server has sign-in. */
export interface Player {
  /** Creates a match and takes its first seat, or takes the second seat of the one named. */
  sit(onlooker: Onlooker, match?: string): Promise<Chair & { match: string }>;
}

/** What each file of this folder exports as `arrive`. */
export type Arrive = (url: string) => Promise<Player>;
