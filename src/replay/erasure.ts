import { checksum } from "../engine/checksum.ts";
import type { Game } from "../engine/definition.ts";
import type { Match } from "../engine/match.ts";
import { isRefusal } from "../engine/refusal.ts";
import { fence, type Rewrite, storeRewrite } from "../store/erasure.ts";
import { isUnfinished } from "../store/listings.ts";
import type { Store } from "../store/store.ts";
import type { Entry, MatchRow, Snapshot } from "../store/write.ts";
import { positionRow } from "./resume.ts";
import { beginningOf, replayEntry } from "./steps.ts";
import { headingOf, summaryText } from "./summary.ts";
import { SNAPSHOT_EVERY, snapshotOf } from "./timeline.ts";
import { stoppable } from "./watchdog.ts";

/** What an erased user is called from then on. */
export const ERASED_NAME = "Former player";
const PAGE = 100;

/**
 * Works out a match's rows without one user's name. Rules may copy a name into the state, so the match
 * is played again under the new one, beside the old, and gets new checksums where they differ.
 */
class Renaming {
  private readonly names = new Set<string>();
  private readonly entries = new Map<number, { renamed: Entry; checksum: number }>();
  private readonly snapshots: Snapshot[] = [];
  /** Undefined once the match does not replay. Its checksums are then left as they are. */
  private pair: { old: Match; renamed: Match } | undefined;
  private step = 0;
  /** A migrated match replays only from its migration. */
  private readonly firstStep: number;

  constructor(
    private readonly game: Game | undefined,
    private readonly row: MatchRow,
    private readonly user: string,
  ) {
    this.firstStep = (JSON.parse(row.origin).start?.state.step ?? 0) + 1;
  }

  /** Takes in the inputs that it has not read yet. */
  async read(store: Store): Promise<void> {
    for (;;) {
      const page = await store.entries(this.row.id, this.step + 1, PAGE);
      if (page.length === 0) return;
      const pairs = page.map((entry) => [entry, this.renamed(entry)] as const);
      this.step = page.at(-1)?.step ?? this.step;
      try {
        stoppable(this.row.id, () => pairs.map(([old, renamed]) => this.play(old, renamed)));
      } catch {
        this.pair = undefined;
      }
      await new Promise(setImmediate);
    }
  }

  rewrite(row: MatchRow, saved: Snapshot | undefined): Rewrite {
    const match = this.pair?.renamed;
    const unfinished = isUnfinished(row);
    const position = saved && this.scrub(saved.position);
    const kept =
      saved && position ? { ...saved, position, checksum: checksum(position) } : undefined;
    return {
      change: {
        origin: this.scrub(row.origin),
        summary: match ? summaryText(headingOf(row), match) : this.scrub(row.summary),
        ...(!unfinished && { wake: null }),
      },
      entries: [...this.entries.values()].map((each) =>
        match ? { ...each.renamed, checksum: each.checksum } : each.renamed,
      ),
      snapshots: match ? this.snapshots : [],
      position: match && unfinished ? positionRow(row.id, match) : kept,
      event: (json) => this.scrub(json),
    };
  }

  /** Replaces the user's names in some JSON. A move or a card may have the same name, and keeps it. */
  private scrub(json: string): string {
    const { names } = this;
    return JSON.stringify(JSON.parse(json), function (key, value) {
      const isPlayer = "user" in this || "status" in this || ["sat", "left"].includes(this.type);
      return key === "name" && isPlayer && names.has(value) ? ERASED_NAME : value;
    });
  }

  private renamed(entry: Entry): Entry {
    if (!entry.input.includes('"type":"sit"')) return entry;
    const input = JSON.parse(entry.input);
    if (input.user?.id !== this.user) return entry;
    this.names.add(input.user.name);
    const user = { ...input.user, name: ERASED_NAME };
    const renamed = { ...entry, input: JSON.stringify({ ...input, user }) };
    this.entries.set(entry.step, { renamed, checksum: entry.checksum });
    return renamed;
  }

  private play(old: Entry, renamed: Entry): void {
    const { id, origin } = this.row;
    if (old.step === this.firstStep && this.game) {
      const start = (json: string) => beginningOf(id, this.game as Game, json).start;
      this.pair = { old: start(origin), renamed: start(this.scrub(origin)) };
    }
    if (!this.pair) return;
    this.pair.old = replayEntry(this.pair.old, old).match;
    const input = JSON.parse(renamed.input);
    const match = this.pair.renamed;
    if (isRefusal(match.apply(input, { ...renamed, seed: input.seed, turnBase: input.turnBase }))) {
      throw new Error("The rules depend on the name");
    }
    if (match.checksum !== old.checksum) {
      this.entries.set(old.step, { renamed, checksum: match.checksum });
    }
    if (old.step % SNAPSHOT_EVERY === 0) this.snapshots.push(snapshotOf(id, match));
  }
}

/** Takes a user's name and chat out of one stored match. Its runner, if it has one, loses its lease. */
export async function eraseFromMatch(
  store: Store,
  games: ReadonlyMap<string, { game: Game }>,
  { id, user, now }: { id: string; user: string; now: number },
): Promise<void> {
  const found = await store.match(id);
  if (!found) return;
  const renaming = new Renaming(games.get(found.game)?.game, found, user);
  // Most of the log is read beforehand, so that the transaction is short.
  await renaming.read(store);
  await store.atomically(async (inside) => {
    const row = await fence(inside.db, id, now);
    if (!row) return;
    await renaming.read(inside);
    await storeRewrite(inside.db, id, user, renaming.rewrite(row, await inside.lastPosition(id)));
  });
}
