import type { Step } from "../engine/advance.ts";
import { checksum } from "../engine/checksum.ts";
import type { Game } from "../engine/definition.ts";
import type { Input } from "../engine/input.ts";
import { Match, type Origin } from "../engine/match.ts";
import { isRefusal } from "../engine/refusal.ts";
import type { Receipt } from "../protocol/ledger.ts";
import { shapesIn } from "../state/shape.ts";
import type { Store } from "../store/store.ts";
import type { Entry, MatchRow, Snapshot } from "../store/write.ts";

/** A snapshot is stored every so many steps, so that loading need not replay a whole log. */
export const SNAPSHOT_EVERY = 100;
const PAGE = 500;

/** A match whose log no longer replays as it was played. It is refused, never shown wrong. */
export class DamagedLogError extends Error {
  override name = "DamagedLogError";

  constructor(match: string, problem: string, cause?: unknown) {
    super(`The log of match ${match} is damaged: ${problem}`, { cause });
  }
}

/** A match that uses a newer version of its game than this server has. Its log is sound. */
export class NewerRulesError extends Error {
  override name = "NewerRulesError";

  constructor(match: string) {
    super(`Match ${match} is played by newer rules than this server has`);
  }
}

/** A match as it stood after one step. Nothing changes it afterwards. */
export interface Revision {
  match: Match;
  /** Absent for a match at its start, or as a snapshot gave it. */
  step?: Step;
  /** When that step was made, by the wall clock. */
  at: number;
  /** By user, for those whom the step paid out. Only the runner that stored it has them. */
  receipts?: Record<string, Receipt> | undefined;
}

/** It covers the classes' defaults, so that a snapshot from before a new field is not used. */
function snapshotChecksum({ spec }: Game, position: string): number {
  return checksum([position, shapesIn(spec.shape).map((shape) => shape.defaults)]);
}

/** A match's current position, as a row to store. */
export function snapshotOf(id: string, match: Match): Snapshot {
  const position = JSON.stringify(match.position);
  const { step } = match.state;
  return { match: id, step, position, checksum: snapshotChecksum(match.game, position) };
}

/** Replays one stored input on a fork of a match, and checks the result against its checksum. */
export function replayEntry(before: Match, entry: Entry): Revision {
  const number = before.state.step + 1;
  const damaged = (problem: string, cause?: unknown) =>
    new DamagedLogError(entry.match, `step ${number} ${problem}`, cause);
  if (entry.step !== number) throw damaged("is missing");
  const match = before.fork();
  let input: Input;
  let step: ReturnType<Match["apply"]>;
  try {
    input = JSON.parse(entry.input);
    step = match.apply(input, entry);
  } catch (error) {
    throw damaged("cannot be played", error);
  }
  if (input.type === "upgrade" && input.version > match.game.version) {
    throw new NewerRulesError(entry.match);
  }
  // The refusal's own words could list the offers of a seat, which are not for everyone.
  if (isRefusal(step)) throw damaged("is not legal");
  if (match.checksum !== entry.checksum) throw damaged("gives another state than it did");
  return { match, step, at: entry.at };
}

/** The step that the stored summary has. It is only a cache, so an unreadable one counts as 0. */
function stepsListed({ summary }: MatchRow): number {
  try {
    return JSON.parse(summary).step;
  } catch {
    return 0;
  }
}

/** Reads one stored match, at any of its steps. */
export class Timeline {
  private readonly id: string;
  private readonly first: Revision;
  /** The log is known to have been at least this long. */
  private readonly leastSteps: number;

  constructor(
    private readonly store: Store,
    game: Game,
    row: MatchRow,
  ) {
    this.id = row.id;
    try {
      const origin: Origin = JSON.parse(row.origin);
      this.first = { match: new Match(game, origin), at: row.created_at };
    } catch (error) {
      throw new DamagedLogError(row.id, "its seed and terms cannot be read", error);
    }
    if (this.first.match.origin.version > game.version) throw new NewerRulesError(row.id);
    this.leastSteps = stepsListed(row);
  }

  /** How many steps there are, or how many there were at a time by the wall clock. */
  async steps(until?: number): Promise<number> {
    const steps = await this.store.lastStep(this.id, until);
    if (until === undefined && steps < this.leastSteps) {
      throw new DamagedLogError(this.id, `step ${steps + 1} is missing`);
    }
    return steps;
  }

  /** The match after a step, with what that step did. */
  async seek(step: number): Promise<Revision> {
    const start = await this.snapshotBefore(step);
    try {
      return await this.playTo(start, step);
    } catch (error) {
      if (start === this.first || !(error instanceof DamagedLogError)) throw error;
      // The snapshot may be what is wrong, so try again from the start before giving up.
      return this.playTo(this.first, step);
    }
  }

  /** Each step after the one that a match stands at, by default from the start to the end. */
  async *after(from = this.first.match, last = Number.POSITIVE_INFINITY): AsyncGenerator<Revision> {
    for (let match = from; match.state.step < last; ) {
      const wanted = Math.min(PAGE, last - match.state.step);
      const entries = await this.store.entries(this.id, match.state.step + 1, wanted);
      for (const entry of entries) {
        const revision = replayEntry(match, entry);
        match = revision.match;
        yield revision;
      }
      if (entries.length < wanted) return;
      // Lets live matches run between pages.
      if (wanted === PAGE) await new Promise(setImmediate);
    }
  }

  private async playTo(start: Revision, step: number): Promise<Revision> {
    let revision = start;
    for await (revision of this.after(revision.match, step));
    if (revision.match.state.step < step) {
      throw new DamagedLogError(this.id, `step ${revision.match.state.step + 1} is missing`);
    }
    return revision;
  }

  /** Where to replay from. It is always before the step, so that the step is played and checked. */
  private async snapshotBefore(step: number): Promise<Revision> {
    const { game, origin } = this.first.match;
    const snapshot = step > SNAPSHOT_EVERY && (await this.store.snapshot(this.id, step - 1));
    if (!snapshot || snapshot.checksum !== snapshotChecksum(game, snapshot.position)) {
      return this.first;
    }
    const match = new Match(game, origin, JSON.parse(snapshot.position));
    if (match.position.nextVersion > game.version) throw new NewerRulesError(this.id);
    return match.state.step === snapshot.step ? { match, at: this.first.at } : this.first;
  }
}
