import { randomUUID } from "node:crypto";
import { randomSeed } from "../engine/chance.ts";
import { usesBank } from "../engine/chips.ts";
import type { Game } from "../engine/definition.ts";
import { Match } from "../engine/match.ts";
import type { Terms } from "../engine/terms.ts";
import type { Services } from "../process/services.ts";
import { JoinError } from "../protocol/errors.ts";
import type { Hosting } from "../protocol/options.ts";
import type { Heading } from "../replay/summary.ts";
import { DamagedLogError, NewerRulesError, type Revision, Timeline } from "../replay/timeline.ts";
import { same } from "../state/plain.ts";
import { refundsOf } from "../store/accounts.ts";
import { membersOf } from "../store/listings.ts";
import type { MatchRow } from "../store/write.ts";
import { summaryColumns } from "./changes.ts";
import type { Lease } from "./lease.ts";

/** A match that is ready to run. */
export interface Loaded {
  heading: Heading;
  /** The server time at which the match's own time began. */
  began: number;
  /** From the step that spectators may see, up to the latest. */
  revisions: [Revision, ...Revision[]];
}

/** The running code cannot replay a match. The match is left as it is in the store. */
export class HeldError extends JoinError {}

/** A held match is tried again this much later, since another deploy may have mended it. */
const HELD_RETRY_MS = 600_000;
const STORE_RETRY_MS = 2000;
const LAST_STEP = 2 ** 31 - 1;
const REFUNDED = "It is void, and everyone has their chips back.";

/**
 * A private match's id is its invitation, so 72 bits of it are random. It starts with the time, so
 * that the matches in play lie side by side in the store and a commit writes fewer pages.
 */
export function newMatchId(now: number): string {
  const random = randomUUID();
  return Math.floor(now / 1000).toString(36) + random.slice(0, 6) + random.slice(-12);
}

/** Makes a new match, and gives its lease the row to store with the first write. */
export function newMatch(
  { clock, heartbeat }: Services,
  lease: Lease,
  game: Game,
  terms: Terms,
  hosting: Hosting,
): Loaded {
  const match = new Match(game, { seed: randomSeed(), terms, version: game.version });
  const heading = { id: lease.match, createdAt: clock.now(), hosting };
  const began = heartbeat.now();
  lease.unstored = {
    id: heading.id,
    game: game.spec.id,
    origin: JSON.stringify(match.origin),
    hosting: JSON.stringify(hosting),
    private: hosting.private ? 1 : 0,
    created_at: heading.createdAt,
    began,
    ...summaryColumns(heading, match),
    host: heartbeat.host,
    lease: lease.token,
    wake: null,
  };
  return { heading, began, revisions: [{ match, at: heading.createdAt }] };
}

function hostingOf({ id, hosting }: MatchRow): Hosting {
  try {
    return JSON.parse(hosting);
  } catch (error) {
    throw new DamagedLogError(id, "its options cannot be read", error);
  }
}

/** A log that has lost its end still replays, so we also compare it with snapshots and the ledger. */
async function checkEnd({ store }: Services, id: string, { game, position }: Match): Promise<void> {
  const { step } = position.state;
  if (((await store.snapshot(id, LAST_STEP))?.step ?? 0) > step) {
    throw new DamagedLogError(id, `step ${step + 1} is missing`);
  }
  if (!usesBank(game)) return;
  const inLedger = (await refundsOf(store.db, id)).map((due) => [due.seat, due.user, -due.amount]);
  const inLog = position.holders.flatMap((holder, seat) =>
    holder?.banked ? [[seat, holder.user, holder.banked]] : [],
  );
  if (!same(inLedger, inLog)) {
    throw new DamagedLogError(id, `after step ${step}, its chips are not those in the ledger`);
  }
}

async function replay(services: Services, game: Game, row: MatchRow): Promise<Loaded> {
  const timeline = new Timeline(services.store, game, row);
  const heading = { id: row.id, createdAt: row.created_at, hosting: hostingOf(row) };
  const steps = await timeline.steps();
  const delay = heading.hosting.spectatorDelay * 1000;
  const watched = delay > 0 ? await timeline.steps(services.clock.now() - delay) : steps;
  let last = await timeline.seek(watched);
  const revisions: Loaded["revisions"] = [last];
  for await (last of timeline.after(last.match, steps)) revisions.push(last);
  await checkEnd(services, row.id, last.match);
  return { heading, began: row.began, revisions };
}

/** Closes a damaged match if it holds chips, and refunds them by the ledger. Says whether it did. */
async function voidMatch({ store }: Services, lease: Lease): Promise<boolean> {
  const payments = await refundsOf(store.db, lease.match);
  if (payments.length === 0) return false;
  const seated = await membersOf(store.db, lease.match);
  const members = seated.map((member) => ({ ...member, open: 0 as const }));
  const change = { host: null, lease: null, wake: null, status: "void" as const };
  return (await lease.write({ payments, members, change })).kind === "stored";
}

/**
 * Takes a stored match's lease and replays its log. Gives nothing if another process has it. If it
 * cannot be loaded, this releases the lease again and throws a `JoinError`.
 */
export async function loadMatch(services: Services, lease: Lease, game: Game) {
  const { heartbeat, log } = services;
  const id = lease.match;
  let row: MatchRow | undefined;
  try {
    row = await lease.claim();
    if (row?.status !== "void") return row && (await replay(services, game, row));
  } catch (error) {
    log.error({ err: error, match: id }, "A match could not be loaded");
    const damaged = error instanceof DamagedLogError;
    if (damaged && (await voidMatch(services, lease).catch(() => false))) {
      throw new JoinError("refused", `${error.message}. ${REFUNDED}`);
    }
    const newer = error instanceof NewerRulesError;
    const held = damaged || (newer && heartbeat.alone);
    const retryAt = heartbeat.now() + (held ? HELD_RETRY_MS : STORE_RETRY_MS);
    await lease.release({ wake: row?.status === "over" ? null : retryAt });
    if (held) throw new HeldError("refused", error.message);
    // In the middle of a rolling deploy, another process has the newer rules.
    if (newer) throw new JoinError("not-here", error.message);
    throw new JoinError("try-again", `Match ${id} could not be loaded. Try again.`);
  }
  await lease.release({ wake: null });
  throw new JoinError("refused", `The log of match ${id} was damaged. ${REFUNDED}`);
}
