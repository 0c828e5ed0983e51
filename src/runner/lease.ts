import { randomUUID } from "node:crypto";
import { sleep } from "../process/clock.ts";
import type { Services } from "../process/services.ts";
import { insertMatch } from "../store/aliases.ts";
import type { MatchRow, Outcome, Write } from "../store/write.ts";

const RELEASE_RETRY_MS = 1000;

/** What to store under a lease. */
export type Change = Omit<Write, "match" | "lease" | "create">;

/**
 * The right to write to one match. The match's row holds a token, each write carries it, and the
 * store refuses a write whose token has been replaced. So two processes can never both store a step.
 */
export class Lease {
  token: string = randomUUID();
  /** A new match's row, until it is stored together with the first write. */
  unstored: MatchRow | undefined = undefined;
  /** Set while a write's outcome is unknown: the token that `renew` will put in its place. */
  private nextToken: string | undefined = undefined;
  private lost = false;

  constructor(
    private readonly services: Services,
    readonly match: string,
  ) {}

  /** Whether the lease is believed to be ours, and the outcome of every write is known. */
  get sound(): boolean {
    return !this.lost && this.nextToken === undefined;
  }

  /** Takes the lease of a stored match. Gives nothing if it is missing, or a live process has it. */
  claim(): Promise<MatchRow | undefined> {
    const { store, heartbeat } = this.services;
    return store[heartbeat.alone ? "claim" : "claimIfFree"](this.match, heartbeat.host, this.token);
  }

  /** Stores a change. After an `unknown` outcome, `renew` must succeed before the next write. */
  async write(change: Change): Promise<Outcome> {
    const write = { match: this.match, lease: this.token, create: this.unstored };
    const outcome = await this.services.store.write(Object.assign(write, change));
    if (outcome.kind === "stored") this.unstored = undefined;
    else if (outcome.kind === "lost") this.lost = true;
    else if (outcome.kind === "unknown") this.nextToken = randomUUID();
    return outcome;
  }

  /**
   * Replaces the token, so that a write that is still on its way can no longer be stored. Gives
   * false if the lease is lost, and throws while the store fails.
   */
  async renew(): Promise<boolean> {
    const { store, heartbeat } = this.services;
    const { token, nextToken = token } = this;
    // A late first write would insert the row, so the row is what blocks it.
    if (this.unstored) await insertMatch(store.db, this.unstored);
    const row = await store.claim(this.match, heartbeat.host, nextToken, token);
    if (row) Object.assign(this, { token: nextToken, nextToken: undefined, unstored: undefined });
    else this.lost = true;
    return !this.lost;
  }

  /**
   * Gives the match up, and stores a `last` change, which must say when to wake it. Without that,
   * or if the store is not at the step that it expects, the match is woken at once. If the store
   * fails, this goes on trying in the background, as no process would wake a match with a lease.
   */
  async release(last?: Change): Promise<void> {
    const { store, clock, heartbeat } = this.services;
    const { match } = this;
    const certain = () => this.nextToken === undefined;
    if (this.unstored && certain()) return;
    const free = async ({ change, ...rest }: Change) => {
      const freed = { ...change, host: null, lease: null };
      return (await store.write({ ...rest, match, lease: this.token, change: freed })).kind;
    };
    const attempt = async () => {
      if (!certain() && !(await this.renew())) return true;
      const kind = last && !this.lost ? await free(last) : "lost";
      return (
        (kind === "lost" ? await free({ change: { wake: heartbeat.now() } }) : kind) !== "unknown"
      );
    };
    if (certain() && (await attempt())) return;
    void (async () => {
      do await sleep(clock, RELEASE_RETRY_MS);
      while (!store.closed && !(await attempt().catch(() => false)));
    })();
  }
}
