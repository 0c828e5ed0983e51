import { randomUUID } from "node:crypto";
import { ErrorCode, ServerError } from "@colyseus/core";
import { refundsOf } from "../bank/accounts.ts";
import { randomSeed } from "../engine/chance.ts";
import { usesBank } from "../engine/chips.ts";
import type { Game } from "../engine/definition.ts";
import { Match } from "../engine/match.ts";
import { same } from "../state/plain.ts";
import { DamagedLogError, NewerRulesError, type Scene, Timeline } from "../store/timeline.ts";
import type { MatchRow, Write } from "../store/write.ts";
import type { Host } from "./host.ts";
import { notHere, notNow, refused } from "./join-errors.ts";
import type { Binding } from "./journal.ts";
import type { CreateOptions, Hosting } from "./options.ts";
import { summaryColumns } from "./summary.ts";

/** A match that a room is about to host. */
export interface Loaded {
  binding: Binding;
  scene: Scene;
  /** What delayed spectators are shown now, and then the steps that they have yet to be. */
  past: Scene[];
}

/** The code of the error for a match that another process has. */
export const TAKEN = 409;

/** A match that was refused is tried again this much later: the fault may be in a deploy. */
const REFUSED_RETRY_MS = 600_000;
const STORE_RETRY_MS = 2000;
const LAST_STEP = 2 ** 31 - 1;
const REFUNDED = "It is void, and everyone has their chips back.";

/**
 * A private match's id is its invitation, so 72 bits of it are random. It starts with the time, so
 * that the matches in play lie side by side in the store and a commit writes fewer pages.
 */
function newMatchId(): string {
  const random = randomUUID();
  return Math.floor(Date.now() / 1000).toString(36) + random.slice(0, 6) + random.slice(-12);
}

function bindingOf(row: MatchRow, hosting: Hosting, unstored?: MatchRow): Binding {
  const { id, began, lease } = row;
  return { id, createdAt: row.created_at, hosting, began, lease: lease as string, unstored };
}

/** Makes a new match. It is stored with the first thing that happens to it. */
export function newMatch(host: Host, game: Game, { terms, hosting }: CreateOptions): Loaded {
  const match = new Match(game, { seed: randomSeed(), terms, version: game.version });
  const heading = { id: newMatchId(), createdAt: Date.now(), hosting };
  const { status, summary } = summaryColumns(heading, match);
  const unstored: MatchRow = {
    id: heading.id,
    game: game.spec.id,
    origin: JSON.stringify(match.origin),
    hosting: JSON.stringify(hosting),
    private: hosting.private ? 1 : 0,
    created_at: heading.createdAt,
    began: host.pulse.now(),
    status,
    summary,
    host: host.pulse.host,
    lease: randomUUID(),
    wake: null,
  };
  const scene = { match, at: heading.createdAt };
  return { binding: bindingOf(unstored, hosting, unstored), scene, past: [scene] };
}

function hostingOf({ id, hosting }: MatchRow): Hosting {
  try {
    return JSON.parse(hosting);
  } catch (error) {
    throw new DamagedLogError(id, "its options cannot be read", error);
  }
}

/** A log that has lost its end still replays. A later snapshot, or the ledger, gives that away. */
async function checkEnd({ store }: Host, id: string, { game, position }: Match): Promise<void> {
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

async function replay(host: Host, game: Game, row: MatchRow): Promise<Loaded> {
  const timeline = new Timeline(host.store, game, row);
  const hosting = hostingOf(row);
  const steps = await timeline.steps();
  const delay = hosting.spectatorDelay * 1000;
  let scene = await timeline.seek(delay > 0 ? await timeline.steps(Date.now() - delay) : steps);
  const past = [scene];
  for await (scene of timeline.after(scene.match, steps)) past.push(scene);
  await checkEnd(host, row.id, scene.match);
  return { binding: bindingOf(row, hosting), scene, past };
}

/** Closes a match that cannot be resumed, if it holds chips: all get what the ledger says. */
async function voidMatch({ store }: Host, release: Write): Promise<boolean> {
  const payments = await refundsOf(store.db, release.match);
  if (payments.length === 0) return false;
  const seated = await store.db
    .selectFrom("members")
    .selectAll()
    .where("match", "=", release.match)
    .execute();
  const members = seated.map((member) => ({ ...member, open: 0 as const }));
  const change = { ...release.change, status: "void" as const };
  return (await store.write({ ...release, payments, members, change })).kind === "stored";
}

/** Takes a stored match over and replays it. Throws if it is missing, damaged or void. */
export async function loadMatch(host: Host, game: Game, id: string): Promise<Loaded> {
  const { store, pulse, log } = host;
  const lease = randomUUID();
  const release = (wake: number | null): Write => ({
    match: id,
    lease,
    change: { host: null, lease: null, wake },
  });
  let row: MatchRow | undefined;
  try {
    row = await store[pulse.alone ? "claim" : "claimIfFree"](id, pulse.host, lease);
    if (row && row.status !== "void") return await replay(host, game, row);
  } catch (error) {
    log.error({ err: error, match: id }, "A match could not be loaded");
    const damaged = error instanceof DamagedLogError;
    if (damaged && (await voidMatch(host, release(null)).catch(() => false))) {
      throw refused(`${error.message}. ${REFUNDED}`);
    }
    // In the middle of a rolling deploy, another process has the newer rules.
    const elsewhere = error instanceof NewerRulesError && !pulse.alone;
    const final = damaged || (error instanceof NewerRulesError && !elsewhere);
    const retryAt = pulse.now() + (final ? REFUSED_RETRY_MS : STORE_RETRY_MS);
    await store.release(release(row?.status === "over" ? null : retryAt));
    if (final) throw refused(error.message);
    if (elsewhere) throw notHere(error.message);
    // It was the store that failed, so trying again may help.
    throw notNow(`Match ${id} could not be loaded. Try again.`);
  }
  if (!row && !pulse.alone) throw new ServerError(TAKEN, `Another process has match ${id}`);
  if (!row) throw new ServerError(ErrorCode.MATCHMAKE_INVALID_ROOM_ID, `There is no match ${id}`);
  await store.release(release(null));
  throw refused(`The log of match ${id} was damaged. ${REFUNDED}`);
}
