import type { Receipt } from "../bank/entry.ts";
import type { Step } from "../engine/advance.ts";
import { checksum } from "../engine/checksum.ts";
import type { Game } from "../engine/definition.ts";
import type { Input } from "../engine/input.ts";
import { Match, type Origin } from "../engine/match.ts";
import { isRefusal } from "../engine/refusal.ts";
import { shapesIn } from "../state/shape.ts";
import type { Store } from "./store.ts";
import type { Entry, MatchRow, Snapshot } from "./write.ts";

/** Loading and seeking replay at most this many inputs, however long the match. */
export const SNAPSHOT_EVERY = 100;
const PAGE = 500;

/** A match whose log no longer replays as it was played. It is refused, never shown wrong. */
export class DamagedLogError extends Error {
  override name = "DamagedLogError";

  constructor(match: string, problem: string, cause?: unknown) {
    super(`The log of match ${match} is damaged: ${problem}`, { cause });
  }
}

/** A match that a newer version of its game began or took up. Its log is sound. */
export class NewerRulesError extends Error {
  override name = "NewerRulesError";

  constructor(match: string) {
    super(`Match ${match} is played by newer rules than this server has`);
  }
}

/** A match as it stood after one step. Nothing changes it afterwards. */
export interface Scene {
  match: Match;
  /** Absent for a match at its start, or as a snapshot gave it. */
  step?: Step;
  /** When that step was made, by the wall clock. */
  at: number;
  /** By user, for those whom the step paid out. Only the room that stored it has them. */
  receipts?: Record<string, Receipt> | undefined;
}

/** A snapshot taken under other state classes would lack their defaults, so it must not check. */
function snapshotChecksum({ spec }: Game, position: string): number {
  return checksum([position, shapesIn(spec.shape).map((shape) => shape.defaults)]);
}

/** A snapshot of a match as it stands. */
export function snapshotOf(id: string, match: Match): Snapshot {
  const position = JSON.stringify(match.position);
  const { step } = match.state;
  return { match: id, step, position, checksum: snapshotChecksum(match.game, position) };
}

/** Replays one stored input on a fork of a match, and holds the result against its checksum. */
export function replayEntry(before: Match, entry: Entry): Scene {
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

/** The summary is a cache, so one that cannot be read is no fault of the log. */
function stepsListed({ summary }: MatchRow): number {
  try {
    return JSON.parse(summary).step;
  } catch {
    return 0;
  }
}

/** Reads one stored match, at any of its steps. */
export class Timeline {
  private readonly store: Store;
  private readonly id: string;
  private readonly first: Scene;
  /** The log is known to have been at least this long. */
  private readonly leastSteps: number;

  constructor(store: Store, game: Game, row: MatchRow) {
    this.store = store;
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
  async seek(step: number): Promise<Scene> {
    const start = await this.snapshotBefore(step);
    try {
      return await this.playTo(start, step);
    } catch (error) {
      if (start === this.first || !(error instanceof DamagedLogError)) throw error;
      // The fault may be the snapshot's. Only the log can condemn a match.
      return this.playTo(this.first, step);
    }
  }

  /** Each step after the one that a match stands at, by default from the start to the end. */
  async *after(from = this.first.match, last = Number.POSITIVE_INFINITY): AsyncGenerator<Scene> {
    for (let match = from; match.state.step < last; ) {
      const wanted = Math.min(PAGE, last - match.state.step);
      const entries = await this.store.entries(this.id, match.state.step + 1, wanted);
      for (const entry of entries) {
        const scene = replayEntry(match, entry);
        match = scene.match;
        yield scene;
      }
      if (entries.length < wanted) return;
      // A long read shares the process with live matches.
      if (wanted === PAGE) await new Promise(setImmediate);
    }
  }

  private async playTo(start: Scene, step: number): Promise<Scene> {
    let scene = start;
    for await (scene of this.after(scene.match, step));
    if (scene.match.state.step < step) {
      throw new DamagedLogError(this.id, `step ${scene.match.state.step + 1} is missing`);
    }
    return scene;
  }

  /** Always before the step, never at it, so that the step is played and checked. */
  private async snapshotBefore(step: number): Promise<Scene> {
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
