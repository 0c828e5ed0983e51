import { exportCompetitor, forgetCompetitor, leaveCompetition } from "../../competition/users.ts";
import type { User } from "../../engine/input.ts";
import { isRefusal } from "../../engine/refusal.ts";
import { RefusedError } from "../../protocol/errors.ts";
import type { LedgerEntry } from "../../protocol/ledger.ts";
import type { OwnMatch } from "../../protocol/routes.ts";
import { eraseFromMatch } from "../../replay/erasure.ts";
import { ERASED_NAME } from "../../replay/scrubber.ts";
import type { Host } from "../../room/host.ts";
import { closeShutOut } from "../../runtime/upkeep.ts";
import { chipsOf, ledgerOf } from "../../store/accounts.ts";
import { revokeAgent } from "../../store/agents.ts";
import { chatBy } from "../../store/chat.ts";
import { forgetUser, matchesNaming } from "../../store/erasure.ts";
import { openMatchesOf } from "../../store/listings.ts";
import { accountsOf, setRestrictions } from "../../store/users.ts";
import { ownMatches } from "../own-matches.ts";

const PAGE = 100;
const LEDGER_PAGE = 1000;

/** Refuses the tokens that a user has now, and closes their connections. Gives the time of that. */
export async function signOut({ store, runtime }: Host, user: string): Promise<number> {
  const now = Date.now();
  await setRestrictions(store.db, user, { revoked_at: now });
  await closeShutOut(runtime);
  return now;
}

/** Takes a user out of their unfinished matches. A held match does that when it goes on. */
async function leaveAll({ store, runtime }: Host, user: string): Promise<void> {
  for (const { id, seat, hold } of await openMatchesOf(store.db, user)) {
    if (seat === null || hold) continue;
    const answer = await runtime.call(id, { type: "kick", user });
    if (isRefusal(answer) && answer.code === "unavailable") throw new RefusedError(answer);
  }
}

async function eraseFromMatches({ store, runtime, heartbeat }: Host, user: string): Promise<void> {
  for (const id of await matchesNaming(store.db, user)) {
    await eraseFromMatch(store, runtime.games, { id, user, now: heartbeat.now() });
    await runtime.reload(id);
  }
}

/**
 * Removes a user's names and chat from everything that is stored. Their id stays in the ledger and the
 * logs, so that the audit passes and others' replays work. Running it again finishes a run that failed.
 */
export async function eraseUser(host: Host, user: string): Promise<void> {
  const { store } = host;
  await leaveCompetition(host, user);
  await leaveAll(host, user);
  // Their token works until the long part is done, so that they can ask again if that is cut short.
  await eraseFromMatches(host, user);
  await revokeAgent(store, user);
  await signOut(host, user);
  await leaveAll(host, user);
  await eraseFromMatches(host, user);
  await forgetCompetitor(host, user, ERASED_NAME);
  await forgetUser(store.db, user, ERASED_NAME);
}

/**
 * All that is stored about a user. An operator is not given what they said in a secret channel of an
 * unfinished match, as that could show their role.
 */
export async function exportUser(
  host: Host,
  user: Pick<User, "id">,
  reader: "user" | "operator",
  signal: AbortSignal,
) {
  const { store } = host;
  const chips = await chipsOf(store, user.id, false);
  const matches: OwnMatch[] = [];
  let after: string | undefined;
  do {
    const page = await ownMatches(host, user.id, { limit: PAGE, after }, signal);
    matches.push(...page.matches);
    after = page.last;
  } while (after !== undefined);
  const ledger: LedgerEntry[] = [];
  for (let more = true; more; ) {
    const last = ledger.at(-1)?.number;
    const entries = await ledgerOf(store.db, user.id, { limit: LEDGER_PAGE, after: last });
    ledger.push(...entries);
    more = entries.length === LEDGER_PAGE;
  }
  const ended = new Set(
    matches.flatMap(({ id, status }) => (status === "over" || status === "void" ? id : [])),
  );
  const chat = (await chatBy(store.db, user.id))
    .filter(({ match, hearers }) => reader === "user" || hearers === null || ended.has(match))
    .map(({ match, line }) => ({ match, ...JSON.parse(line) }));
  const accounts = await accountsOf(store.db, user.id);
  return {
    user,
    ...chips,
    accounts,
    matches,
    ledger,
    chat,
    ...(await exportCompetitor(store, user.id)),
  };
}
