import { checksum } from "../engine/checksum.ts";
import type { Game } from "../engine/definition.ts";
import { Match } from "../engine/match.ts";
import { shapesIn } from "../state/shape.ts";
import type { Store } from "../store/store.ts";
import type { Entry, MatchRow, Snapshot } from "../store/write.ts";
import { beginningOf, NewerRulesError, ReplayError, type Revision, replayEntry } from "./steps.ts";
import { nextSlice, SLICE_MS } from "./time-slices.ts";
import { stoppable } from "./watchdog.ts";

/** A snapshot is stored every so many steps, so that loading need not replay a whole log. */
export const SNAPSHOT_EVERY = 100;
const PAGE = 500;
/** Bounds the states that a reader keeps in memory. */
const MAX_SLICE_STEPS = SNAPSHOT_EVERY;
/** Each slice costs a thread, so a load takes longer ones than a replay for a caller does. */
const LOAD_SLICE_MS = 25;

/** It covers the classes' defaults, so that a snapshot from before a new field is not used. */
function snapshotChecksum({ spec }: Game, position: string): number {
  return checksum([position, shapesIn(spec.shape).map((shape) => shape.defaults)]);
}

/** A match's current position, as a row of `snapshots`. */
export function snapshotOf(id: string, match: Match): Snapshot {
  const position = JSON.stringify(match.position);
  const { step } = match.state;
  return { match: id, step, position, checksum: snapshotChecksum(match.game, position) };
}

/** The step that the stored summary has. It is only a cache, so an unreadable one counts as 0. */
function stepsListed({ summary }: MatchRow): number {
  try {
    return JSON.parse(summary).step;
  } catch {
    return 0;
  }
}

/** Reads one stored match, at any of its steps. A migrated one goes from step 0 to `firstStep`. */
export class Timeline {
  /** The earliest step that has its true state. It is 0, unless the match has been migrated. */
  readonly firstStep: number;
  private readonly id: string;
  private readonly empty: Revision;
  private readonly start: Revision;
  /** The log is known to have been at least this long. */
  private readonly minSteps: number;

  constructor(
    private readonly store: Store,
    game: Game,
    row: MatchRow,
    /** With a signal, the work gives way to moves, and stops when the signal is aborted. */
    private readonly signal?: AbortSignal,
  ) {
    const { empty, start } = beginningOf(row.id, game, row.origin);
    this.id = row.id;
    this.empty = { match: empty, at: row.created_at };
    this.start = { match: start, at: row.created_at };
    this.firstStep = start === empty ? 0 : start.state.step + 1;
    this.minSteps = Math.max(stepsListed(row), this.firstStep);
  }

  /** How many steps there are, or how many there were at a time of the match. */
  async steps(until?: number): Promise<number> {
    const steps = await this.store.lastStep(this.id, until);
    if (until === undefined && steps < this.minSteps) {
      throw ReplayError.atStep(this.id, steps + 1, "is missing");
    }
    return steps;
  }

  /** The match after a step, with what that step did. */
  async seek(step: number): Promise<Revision> {
    if (step < this.firstStep) return this.empty;
    const start = await this.snapshotBefore(step);
    try {
      return await this.playTo(start, step);
    } catch (error) {
      if (start === this.start || !(error instanceof ReplayError)) throw error;
      // The snapshot may be what is wrong, so try again from the start before giving up.
      return this.playTo(this.start, step);
    }
  }

  /** Each step after the one that a match stands at, by default from the start to the end. */
  async *after(from = this.empty.match, last = Number.POSITIVE_INFINITY): AsyncGenerator<Revision> {
    let match = from.state.step < this.firstStep ? this.start.match : from;
    while (match.state.step < last) {
      const wanted = Math.min(PAGE, last - match.state.step);
      const entries = await this.store.entries(this.id, match.state.step + 1, wanted);
      for (let done = 0; done < entries.length; ) {
        if (this.signal) await nextSlice(this.signal);
        for (const revision of this.playSlice(match, entries.slice(done, done + MAX_SLICE_STEPS))) {
          match = revision.match;
          done++;
          yield revision;
        }
      }
      if (entries.length < wanted) return;
      // Lets live matches run between pages.
      if (wanted === PAGE) await new Promise(setImmediate);
    }
  }

  /** Replays the first of some entries, and as many more as fit in a slice of time. */
  private playSlice(from: Match, entries: Entry[]): Revision[] {
    return stoppable(this.id, () => {
      const revisions: Revision[] = [];
      const end = performance.now() + (this.signal ? SLICE_MS : LOAD_SLICE_MS);
      for (const entry of entries) {
        revisions.push(replayEntry(revisions.at(-1)?.match ?? from, entry));
        if (performance.now() > end) break;
      }
      return revisions;
    });
  }

  private async playTo(start: Revision, step: number): Promise<Revision> {
    let revision = start;
    for await (revision of this.after(revision.match, step));
    if (revision.match.state.step < step) {
      throw ReplayError.atStep(this.id, revision.match.state.step + 1, "is missing");
    }
    return revision;
  }

  /** Where to replay from. It is always before the step, so that the step is played and checked. */
  private async snapshotBefore(step: number): Promise<Revision> {
    const { game, origin } = this.start.match;
    const snapshot = step > SNAPSHOT_EVERY && (await this.store.snapshot(this.id, step - 1));
    if (!snapshot || snapshot.step < this.firstStep) return this.start;
    if (snapshot.checksum !== snapshotChecksum(game, snapshot.position)) return this.start;
    const match = new Match(game, origin, JSON.parse(snapshot.position));
    if (match.position.nextVersion > game.version) throw new NewerRulesError(this.id);
    return match.state.step === snapshot.step ? { match, at: this.start.at } : this.start;
  }
}
