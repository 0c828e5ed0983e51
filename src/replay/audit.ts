import { chainKey } from "../bank/books.ts";
import { Finding, Recount, type Totals } from "../bank/recount.ts";
import { usesBank } from "../engine/chips.ts";
import type { Game } from "../engine/definition.ts";
import { isTournament } from "../protocol/competition.ts";
import { houseAt } from "../protocol/ledger.ts";
import { allAccounts, allEntries, matchesWithChips } from "../store/accounts.ts";
import { chainsOf } from "../store/books.ts";
import type { Store } from "../store/store.ts";
import { lastOf } from "./resume.ts";
import { ReplayError } from "./steps.ts";
import { TournamentAudit } from "./tournament-audit.ts";

/** What an audit found. */
export interface Audit extends Totals {
  /** The first thing that is wrong, if anything is. */
  problem: string | undefined;
}

/** Replays a match, and compares the chips at its seats with what the ledger says it holds. */
async function checkMatch(store: Store, games: readonly Game[], id: string): Promise<void> {
  const row = await store.match(id);
  if (!row || row.status === "void")
    throw new Finding(`Match ${id} is closed, but still holds chips.`);
  const game = games.find(({ spec }) => spec.id === row.game);
  if (!game)
    throw new Finding(
      `Match ${id} holds chips, but its game "${row.game}" was not given to the audit.`,
    );
  const match = await lastOf(store, game, row).catch((error) => {
    throw error instanceof ReplayError ? new Finding(`${error.message}.`) : error;
  });
  const chains = await chainsOf(store.db, [id]);
  const inLedger = new Map(chains.map((chain) => [chainKey(chain), chain.held]));
  const atSeats = new Map<string, number>();
  match.position.holders.forEach((holder, seat) => {
    const owner = holder?.user ?? houseAt(id);
    if (holder) atSeats.set(chainKey({ owner, match: id, seat }), holder.banked);
  });
  for (const key of new Set([...inLedger.keys(), ...atSeats.keys()])) {
    const [held, onTable] = [inLedger.get(key) ?? 0, atSeats.get(key) ?? 0];
    if (held !== onTable)
      throw new Finding(
        `The ledger has ${held} for match, seat and owner "${key}", but its table has ${onTable}.`,
      );
  }
  const [broken] = match.brokenInvariants();
  if (broken) throw new Finding(`In match ${id} this does not hold: ${broken}.`);
}

/** Checks the whole bank, as of one moment. It changes nothing, and servers can keep running. */
export function audit(store: Store, games: readonly Game[]): Promise<Audit> {
  const banked = games.filter(usesBank).map(({ spec }) => spec.id);
  return store.frozen(async (frozen) => {
    const { db } = frozen;
    const recount = new Recount();
    const tournaments = new TournamentAudit();
    try {
      for await (const entry of allEntries(db)) {
        recount.add(entry);
        tournaments.add(entry);
      }
      recount.compare(...(await allAccounts(db)));
      for (const id of await matchesWithChips(db, banked)) {
        if (!isTournament(id)) await checkMatch(frozen, games, id);
      }
      await tournaments.compare(frozen);
      return { problem: undefined, ...recount.totals() };
    } catch (error) {
      if (!(error instanceof Finding)) throw error;
      return { problem: error.message, ...recount.totals() };
    }
  });
}
