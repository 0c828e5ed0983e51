import { setTimeout as sleep } from "node:timers/promises";
import type { Outcome, Write } from "./write.ts";

/** Past this a write is answered `unknown`, well before the stock client gives up on it. */
const STALL_MS = 5000;
/** Keeps a statement under both databases' limit on parameters. */
const MAX_GROUP = 200;

/** A server is busy if this many matches have written within a short time. */
const BUSY = { matches: 80, withinMs: 100 };
/** A busy server waits this long for more writes, if its groups would be as small as this without. */
const GATHER = { ms: 4, meanSize: 4 };
/** How much the latest group counts in the running mean of their sizes. */
const WEIGHT = 1 / 16;

interface Group {
  writes: Write[];
  answers: ((outcome: Outcome) => void)[];
  stall: NodeJS.Timeout;
}

/** Whether an error comes from the database as a whole, so that splitting a group would not help. */
export function isGeneral(error: unknown): boolean {
  const { code } = Object(error);
  // PostgreSQL's codes: a broken connection, no resources, a time-out or a shutdown, read only.
  const codes =
    /^(SQLITE_BUSY|FILE_REPLACED|SYNC_FAILED|ECONN|ETIMEDOUT|EPIPE|E\w+UNREACH|ENOTFOUND|EAI_|08|53|57|25P03|25006)/;
  return codes.test(String(code));
}

/** Runs a group in a transaction. It calls `committing` when only the commit itself is left. */
type Transact = (writes: Write[], committing: () => void) => Promise<Outcome[]>;

/** Gathers the writes of all matches into one transaction, so that they share one sync to disk. */
export class Commits {
  private readonly waiting: Group[] = [];
  private running: Promise<void> | undefined;
  /** The matches that have written since `countedFrom`, and whether the count before was high. */
  private readonly writers = new Set<string>();
  private countedFrom = 0;
  private busy = false;
  /** Of groups before they have waited. Larger ones only keep more garbage alive, which costs more. */
  private meanSize = 1;

  constructor(private readonly transact: Transact) {}

  /** Answers once the write is durable, or cannot be. It never rejects. */
  write(write: Write): Promise<Outcome> {
    const last = this.waiting.at(-1);
    const group = last && last.writes.length < MAX_GROUP ? last : this.openGroup();
    group.writes.push(write);
    this.writers.add(write.match);
    this.running ??= this.run();
    return new Promise((answer) => group.answers.push(answer));
  }

  /** Resolves when nothing is left to commit. */
  async drained(): Promise<void> {
    await this.running;
  }

  private openGroup(): Group {
    const giveUp = () => {
      if (this.waiting.includes(group)) this.waiting.splice(this.waiting.indexOf(group), 1);
      const error = new Error(`The store did not answer within ${STALL_MS} ms`);
      for (const answer of group.answers) answer({ kind: "unknown", error });
    };
    const group: Group = { writes: [], answers: [], stall: setTimeout(giveUp, STALL_MS) };
    this.waiting.push(group);
    return group;
  }

  private async run(): Promise<void> {
    do {
      await this.gather();
      const group = this.waiting.shift();
      if (!group) break;
      const outcomes = await this.commit(group.writes);
      clearTimeout(group.stall);
      for (const [at, answer] of group.answers.entries()) answer(outcomes[at] as Outcome);
    } while (this.waiting.length > 0);
    this.running = undefined;
  }

  /** Waits for more writes if that pays. A commit costs much the same whatever it holds. */
  private async gather(): Promise<void> {
    const now = performance.now();
    const counted = now - this.countedFrom;
    if (counted >= BUSY.withinMs) {
      this.busy = counted < 2 * BUSY.withinMs && this.writers.size >= BUSY.matches;
      this.writers.clear();
      this.countedFrom = now;
    }
    // In one turn of the event loop, the requests that have arrived already join the group.
    await new Promise(setImmediate);
    this.meanSize += ((this.waiting[0]?.writes.length ?? 0) - this.meanSize) * WEIGHT;
    if (this.busy && this.meanSize < GATHER.meanSize) await sleep(GATHER.ms);
  }

  private async commit(writes: Write[]): Promise<Outcome[]> {
    let mayBeStored = false;
    try {
      return await this.transact(writes, () => {
        mayBeStored = true;
      });
    } catch (error) {
      // A group that may be stored is never retried: its payments could then be declined wrongly.
      if (mayBeStored || writes.length === 1 || isGeneral(error)) {
        return writes.map(() => ({ kind: "unknown", error }));
      }
      // One match's failure must not fail the others, so split the group to isolate it.
      const half = writes.length >> 1;
      return [
        ...(await this.commit(writes.slice(0, half))),
        ...(await this.commit(writes.slice(half))),
      ];
    }
  }
}
