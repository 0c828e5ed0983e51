import { Finding } from "../bank/recount.ts";
import { isTournament } from "../protocol/competition.ts";
import { changeTo, houseAt, type LedgerEntry } from "../protocol/ledger.ts";
import { hasTable } from "../store/migrations/index.ts";
import type { Store } from "../store/store.ts";
import {
  type EntrantRow,
  entrantsOf,
  listTournaments,
  setupOf,
  type TournamentRow,
} from "../store/tournaments.ts";

const PAGE = 200;

/** What a tournament has done to one owner's wallet, and what it holds for them. */
type Account = { net: number; held: number };

const NONE: Account = { net: 0, held: 0 };

function expectedOf(row: TournamentRow, entrants: EntrantRow[]): Map<string, Account> {
  const { fee, added } = setupOf(row);
  if (row.status === "cancelled") return new Map();
  if (row.status !== "over") {
    return new Map(entrants.map(({ user }) => [user, { net: -fee, held: fee }]));
  }
  const paid = entrants.map(({ user, prize }) => [user, { net: prize - fee, held: 0 }] as const);
  return new Map([...paid, [houseAt(row.id), { net: -added, held: 0 }]]);
}

/** Checks that the ledger has taken each tournament's fees and paid its prizes, and nothing else. */
export class TournamentAudit {
  /** By tournament, and then by owner. */
  private readonly accounts = new Map<string, Map<string, Account>>();

  add(entry: LedgerEntry): void {
    const { match, owner, held } = entry;
    if (!isTournament(match)) return;
    const owners = this.accounts.get(match) ?? new Map<string, Account>();
    const net = (owners.get(owner)?.net ?? 0) + changeTo("wallet", entry);
    this.accounts.set(match, owners.set(owner, { net, held }));
  }

  /** Call it once the whole ledger has been added. It throws the first `Finding`. */
  async compare({ db, format }: Store): Promise<void> {
    if (!hasTable(format, "facedown_tournaments")) return;
    let after: string | undefined;
    do {
      const rows = await listTournaments(db, { limit: PAGE, after });
      for (const row of rows) this.check(row.id, expectedOf(row, await entrantsOf(db, row.id)));
      after = rows[PAGE - 1]?.id;
    } while (after);
    for (const id of this.accounts.keys()) {
      throw new Finding(`The ledger has entries for tournament ${id}, which does not exist.`);
    }
  }

  private check(id: string, expected: Map<string, Account>): void {
    const booked = this.accounts.get(id) ?? new Map<string, Account>();
    this.accounts.delete(id);
    for (const owner of new Set([...expected.keys(), ...booked.keys()])) {
      const [due, found] = [expected.get(owner) ?? NONE, booked.get(owner) ?? NONE];
      if (due.net === found.net && due.held === found.held) continue;
      throw new Finding(
        `Tournament ${id} should have changed the wallet of "${owner}" by ${due.net} and hold ${due.held}, but the ledger has ${found.net} and ${found.held}.`,
      );
    }
  }
}
