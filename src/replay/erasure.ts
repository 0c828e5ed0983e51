import { checksum, positionChecksum } from "../engine/checksum.ts";
import { FIRST_WORDING } from "../engine/coverage.ts";
import type { Game } from "../engine/definition.ts";
import type { Match } from "../engine/match.ts";
import { isRefusal } from "../engine/refusal.ts";
import { same } from "../state/plain.ts";
import { fence, type Rewrite, storeRewrite } from "../store/erasure.ts";
import { isUnfinished } from "../store/listings.ts";
import type { Store } from "../store/store.ts";
import type { Entry, MatchRow, Snapshot } from "../store/write.ts";
import { positionRow } from "./resume.ts";
import { ERASED_NAME, Scrubber } from "./scrubber.ts";
import { beginningOf, replayEntry } from "./steps.ts";
import { headingOf, summaryText } from "./summary.ts";
import { SNAPSHOT_EVERY, snapshotOf } from "./timeline.ts";
import { stoppable } from "./watchdog.ts";

const PAGE = 100;

/** What some inputs make: the checksum of each position, and every key and value in them. */
type Rehearsal = { checksums: number[]; texts: Set<unknown> };

/** Plays a stored input, and says whether it was legal. */
function applies(match: Match, entry: Entry): boolean {
  const input = JSON.parse(entry.input);
  return !isRefusal(match.apply(input, { ...entry, seed: input.seed, turnBase: input.turnBase }));
}

/**
 * Works out a match's rows without one user's name. Rules may copy a name into the state, so the match
 * is played again under the new one, beside the old, and gets new checksums where they differ.
 */
class Renaming {
  private readonly scrubber = new Scrubber(() => this.rehearsed().renamed.texts);
  /** The log's first page, under each name. */
  private first: Record<"old" | "renamed", Entry[]> = { old: [], renamed: [] };
  private rehearsals: Record<"old" | "renamed", Rehearsal> | undefined;
  private readonly entries = new Map<number, { renamed: Entry; checksum: number }>();
  private readonly snapshots: Snapshot[] = [];
  /** Undefined once the match does not replay. */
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
      if (page.length === 0) break;
      const pairs = page.map((entry) => [entry, this.renamed(entry)] as const);
      if (this.step === 0) this.first = { old: page, renamed: pairs.map(([, it]) => it) };
      this.step = page.at(-1)?.step ?? this.step;
      try {
        stoppable(this.row.id, () => pairs.map(([old, renamed]) => this.play(old, renamed)));
      } catch {
        this.pair = undefined;
      }
      await new Promise(setImmediate);
    }
    // Rules that never return would make this too slow for the transaction.
    if (!this.pair && this.step > 0) this.rehearsed();
  }

  rewrite(row: MatchRow, saved: Snapshot | undefined): Rewrite {
    const match = this.pair?.renamed;
    const unfinished = isUnfinished(row);
    const { scrubber } = this;
    const position = saved && scrubber.all(saved.position);
    const kept =
      saved && position ? { ...saved, position, checksum: checksum(position) } : undefined;
    return {
      change: {
        origin: scrubber.record(row.origin),
        summary: match ? summaryText(headingOf(row), match) : scrubber.record(row.summary),
        ...(!unfinished && { wake: null }),
      },
      entries: [...this.entries.values()].map((each) =>
        match ? { ...each.renamed, checksum: each.checksum } : each.renamed,
      ),
      last: !match && saved && position ? this.lastChecksum(saved, position) : undefined,
      snapshots: match ? this.snapshots : [],
      position: match && unfinished ? positionRow(row.id, match) : kept,
      event: (json) => scrubber.record(json),
    };
  }

  private rehearsed() {
    const { old, renamed } = this.first;
    this.rehearsals ??= { old: this.rehearse(old), renamed: this.rehearse(renamed) };
    return this.rehearsals;
  }

  /** Plays inputs by the running rules as far as they are legal, whatever their checksums say. */
  private rehearse(entries: Entry[]): Rehearsal {
    const [texts, checksums] = [new Set<unknown>(), [] as number[]];
    const { id, origin } = this.row;
    try {
      const match = beginningOf(id, this.game as Game, origin).empty;
      stoppable(id, () => {
        for (const entry of entries) {
          if (!applies(match, entry)) return;
          checksums.push(match.checksum);
          JSON.stringify(match.position, (key, value) => texts.add(key).add(value) && value);
        }
      });
    } catch {
      // The game is missing or throws, so we go by what we have seen.
    }
    return { texts, checksums };
  }

  /**
   * If the rules copied the name, no checksum since can match again, whichever rules come back. We
   * can work out only the last, from the saved position, so that one has to vouch for the others.
   */
  private lastChecksum(saved: Snapshot, position: string): Rewrite["last"] {
    if (saved.step !== this.step || saved.checksum !== checksum(saved.position)) return undefined;
    const wording = JSON.parse(this.row.origin).coverage?.wording ?? FIRST_WORDING;
    const sum = positionChecksum(JSON.parse(position), wording);
    const { old, renamed } = this.rehearsed();
    const copied = sum !== positionChecksum(JSON.parse(saved.position), wording);
    return copied || !same(old.checksums, renamed.checksums)
      ? { step: saved.step, checksum: sum }
      : undefined;
  }

  private renamed(entry: Entry): Entry {
    if (!entry.input.includes('"type":"sit"')) return entry;
    const input = JSON.parse(entry.input);
    if (input.user?.id !== this.user) return entry;
    this.scrubber.names.add(input.user.name);
    const user = { ...input.user, name: ERASED_NAME };
    const renamed = { ...entry, input: JSON.stringify({ ...input, user }) };
    this.entries.set(entry.step, { renamed, checksum: entry.checksum });
    return renamed;
  }

  private play(old: Entry, renamed: Entry): void {
    const { id, origin } = this.row;
    if (old.step === this.firstStep && this.game) {
      const start = (json: string) => beginningOf(id, this.game as Game, json).start;
      this.pair = { old: start(origin), renamed: start(this.scrubber.record(origin)) };
    }
    if (!this.pair) return;
    this.pair.old = replayEntry(this.pair.old, old).match;
    const match = this.pair.renamed;
    if (!applies(match, renamed)) {
      // An offer may list the players by name.
      renamed = { ...renamed, input: this.scrubber.record(renamed.input) };
      if (!applies(match, renamed)) throw new Error("The rules depend on the name");
    }
    if (match.checksum !== old.checksum || renamed.input !== old.input) {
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
