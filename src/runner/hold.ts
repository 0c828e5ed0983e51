import { randomUUID } from "node:crypto";
import type { Services } from "../process/services.ts";
import { refused } from "../protocol/errors.ts";
import type { ReplayError } from "../replay/steps.ts";
import { refundsOf } from "../store/accounts.ts";
import { hostIds } from "../store/hosts.ts";
import { membersOf } from "../store/listings.ts";
import { notedListeners } from "../store/outbox.ts";
import type { Store } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import type { MatchRow } from "../store/write.ts";
import { endOf, remindersOf, rowsOf } from "./events.ts";
import type { Lease } from "./lease.ts";
import { withRatedEnd } from "./results.ts";

/** The mark on an unfinished match that some process could not replay. Loading it lifts the mark. */
export interface Hold {
  /** The server time at which its clocks stopped. */
  since: number;
  problem: string;
  /** The processes that have tried. Any other may have the right rules, and will wake the match. */
  hosts: string[];
}

/** A match's hold, if it has one. */
export const holdOf = ({ hold }: Pick<MatchRow, "hold">): Hold | undefined =>
  hold ? JSON.parse(hold) : undefined;

/** Releases a match that this process cannot replay, and marks it as held. Its log is untouched. */
export async function holdMatch(
  services: Services,
  lease: Lease,
  row: Pick<MatchRow, "id" | "game" | "hold">,
  err: ReplayError,
) {
  const { store, heartbeat, log } = services;
  const { host } = heartbeat;
  const { since = heartbeat.now(), hosts: tried = [] } = holdOf(row) ?? {};
  if (!tried.includes(host)) log.error({ err, match: row.id, game: row.game }, "A match is held");
  const alive = await hostIds(store.db).catch(() => tried);
  const hosts = [host, ...tried.filter((other) => other !== host && alive.includes(other))];
  const hold = JSON.stringify({ since, problem: err.problem, hosts } satisfies Hold);
  await lease.release({ change: { wake: heartbeat.now(), hold } });
  return refused("match-held");
}

/** Whether every live process has tried a held match. */
export async function heldByAll(store: Store, row: MatchRow): Promise<boolean> {
  const tried = holdOf(row)?.hosts;
  return tried !== undefined && (await hostIds(store.db)).every((host) => tried.includes(host));
}

/** Tells a studio's listeners, and the ratings, that a match is void. Its reminders are dropped. */
async function voidEvents({ db }: Store, row: MatchRow, members: Tables["members"][]) {
  const seats = members
    .flatMap(({ seat, user, name }) => (seat === null ? [] : { seat, user, name: name ?? "" }))
    .sort((one, other) => one.seat - other.seat);
  const end = { match: row.id, game: row.game, seats, result: { winners: [], reason: "void" } };
  const when = { at: Date.now(), due: 0 };
  const add = rowsOf(await notedListeners(db), endOf(end), when);
  const outbox = { add, drop: await remindersOf(db, row.id) };
  // The row may be damaged, so it is not parsed. A void result that nobody waits for does no harm.
  const rated = `${row.origin}${row.summary}`.includes('"rated":true');
  return rated
    ? withRatedEnd({ ...end, seats: [], started: true, quit: [] }, when, outbox)
    : outbox;
}

/** Closes a held match for good, and pays back what the ledger says it holds. Gives that sum. */
export async function voidMatch(store: Store, id: string): Promise<number> {
  const notHeld = new Error(`Match ${id} is not held, so it was left as it is.`);
  const busy = new Error(`A server is trying match ${id} just now. Try again.`);
  const found = await store.match(id);
  if (!found) throw new Error(`There is no match ${JSON.stringify(id)}.`);
  if (!found.hold) throw notHeld;
  const lease = randomUUID();
  const row = await store.claimIfFree(id, "command", lease);
  if (!row) throw busy;
  const freed = { host: null, lease: null };
  if (!row.hold) {
    await store.write({ match: id, lease, change: { ...freed, wake: 0 } });
    throw notHeld;
  }
  const payments = await refundsOf(store.db, id);
  const members = (await membersOf(store.db, id)).map((each) => ({ ...each, open: 0 as const }));
  const change = { ...freed, hold: null, status: "void" as const, seeking: null };
  const outcome = await store.write({
    match: id,
    lease,
    payments,
    members,
    position: null,
    change,
    outbox: await voidEvents(store, row, members),
  });
  if (outcome.kind !== "stored") throw outcome.kind === "unknown" ? outcome.error : busy;
  return payments.reduce((sum, { amount }) => sum - amount, 0);
}
