import { randomUUID } from "node:crypto";
import { randomSeed } from "../engine/chance.ts";
import { coverageOf } from "../engine/coverage.ts";
import type { Game } from "../engine/definition.ts";
import { Match } from "../engine/match.ts";
import type { NamedSeats } from "../engine/position.ts";
import type { Terms } from "../engine/terms.ts";
import type { Services } from "../process/services.ts";
import type { Hosting } from "../protocol/options.ts";
import { insertMatch } from "../store/aliases.ts";
import type { MatchRow } from "../store/write.ts";
import { awaitedIn, summaryColumns } from "./changes.ts";

/** All that a new match is made from. */
export interface Order {
  game: Game;
  terms: Terms;
  hosting: Hosting;
  named?: NamedSeats | undefined;
  /** Another name to find it by. No two matches have the same. */
  alias?: string | undefined;
}

/**
 * A private match's id is its invitation, so 72 bits of it are random. It starts with the time, so
 * that the matches in play lie side by side in the store and a commit writes fewer pages.
 */
function newMatchId(now: number): string {
  const random = randomUUID();
  return Math.floor(now / 1000).toString(36) + random.slice(0, 6) + random.slice(-12);
}

/** Makes a new match and its row, and stores nothing. */
export function newMatch({ clock, heartbeat }: Services, order: Order) {
  const { game, terms, hosting, named, alias = null } = order;
  const { version } = game;
  const origin = { seed: randomSeed(), terms, version, coverage: coverageOf(game), named };
  const match = new Match(game, origin);
  const heading = { id: newMatchId(clock.now()), createdAt: clock.now(), hosting };
  const row: MatchRow = {
    id: heading.id,
    game: game.spec.id,
    origin: JSON.stringify(match.origin),
    hosting: JSON.stringify(hosting),
    private: hosting.private ? 1 : 0,
    created_at: heading.createdAt,
    began: heartbeat.now(),
    ...summaryColumns(heading, match),
    host: null,
    lease: null,
    wake: null,
    hold: null,
    alias,
    rematch: null,
    plans: null,
  };
  return { match, heading, row };
}

/**
 * Stores a new match that no process has loaded, by default in a transaction of its own. Gives its id,
 * or nothing if its alias is taken.
 */
export async function storeMatch(services: Services, order: Order, db = services.store.db) {
  const { match, row } = newMatch(services, order);
  const members = awaitedIn(match).map((user) => {
    return {
      user,
      match: row.id,
      seat: null,
      open: 1,
      joined_at: row.created_at,
      name: null,
    } as const;
  });
  // If nobody comes, it is woken to be abandoned.
  const wake = row.began + Math.ceil(order.terms.idleSeconds * 1000);
  return (await insertMatch(db, { ...row, wake }, members)) ? row.id : undefined;
}
