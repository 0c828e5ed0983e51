import { sleep } from "../process/clock.ts";
import { localAllowance } from "../process/limits.ts";
import type { Services } from "../process/services.ts";
import { isRefused, refused } from "../protocol/errors.ts";
import { type Answer, type Command, runCommand } from "../runner/commands.ts";
import type { Order } from "../runner/creation.ts";
import { heldByAll, holdOf } from "../runner/hold.ts";
import type { HostedGame } from "../runner/hosted-game.ts";
import { Lease } from "../runner/lease.ts";
import { loadMatch } from "../runner/loading.ts";
import { Runner } from "../runner/runner.ts";
import type { MatchRow } from "../store/write.ts";
import { removeErased } from "./erased.ts";

/** Long enough for a dead process to be noticed, and its match to be loaded elsewhere. */
export const SEARCH_MS = 10_000;
/** A runner that does not hear of a reload in this time learns of it from its lease. */
const RELOAD_MS = 500;
const POLL_MS = { first: 100, longest: 400 };
/** Held matches rarely mend without a restart, so their players' joins replay only this many. */
const HELD_RETRIES_PER_MINUTE = 60;

/** What the server around a runtime does for it. */
export interface RuntimeHooks {
  /** Called for each new runner before any command reaches it. The server opens its Room here. */
  opened?(runner: Runner): Promise<void>;
  /** Sends a command to another process's runner. Rejects if none answers in time. */
  callRemote?<C extends Command>(
    id: string,
    command: C,
    ms?: number,
  ): Promise<Answer<C> | "failed" | null>;
}

/** Lets callers who want the same thing share one attempt at it. */
function shared<T>(underWay: Map<string, Promise<T>>, id: string, work: () => Promise<T>) {
  const result = underWay.get(id) ?? work().finally(() => underWay.delete(id));
  underWay.set(id, result);
  return result;
}

/** The runners of one process. It creates them, loads them, and finds those of other processes. */
export class Runtime {
  /** By match id, from the start of loading until the lease is released. */
  readonly runners = new Map<string, Runner>();
  private readonly loading = new Map<string, Promise<boolean>>();
  private readonly searching = new Map<string, Promise<boolean>>();
  /** Searches that have to wait read the store one at a time, which leaves it free for moves. */
  private polling: Promise<unknown> = Promise.resolve();
  private readonly heldRetries = localAllowance(HELD_RETRIES_PER_MINUTE);
  private draining = false;

  constructor(
    readonly services: Services,
    readonly games: ReadonlyMap<string, HostedGame>,
    private readonly hooks: RuntimeHooks = {},
  ) {}

  /** Makes a new match in this process. `opened` can replace the hook of that name. */
  async create(hosted: HostedGame, order: Omit<Order, "game">, opened = this.hooks.opened) {
    const runner = this.add(Runner.create(this.services, hosted, order));
    await this.open(runner, opened);
    return runner;
  }

  /** Loads a stored match into this process, unless it is here. Gives false if another has it. */
  load({ id, game }: Pick<MatchRow, "id" | "game">): Promise<boolean> {
    return shared(this.loading, id, async () => {
      if (this.runners.has(id)) return true;
      const hosted = this.games.get(game);
      // With no rules for it, this can only hold the match.
      if (!hosted)
        return Boolean(await loadMatch(this.services, new Lease(this.services, id), undefined));
      const runner = this.add(new Runner(this.services, hosted, id));
      if (!(await runner.load())) return false;
      await this.open(runner, this.hooks.opened);
      await removeErased(runner);
      return true;
    });
  }

  /** Runs a command on a match, on whichever process has it. If none has, it is loaded here. */
  async call<C extends Command>(id: string, command: C): Promise<Answer<C>> {
    const { clock } = this.services;
    for (const end = clock.elapsed() + SEARCH_MS; clock.elapsed() < end; ) {
      if (!(await shared(this.searching, id, () => this.search(id)))) continue;
      const answer = await this.callIfLoaded(id, command);
      if (answer && answer !== "silent") return answer;
    }
    throw refused("try-again");
  }

  /** Like `call`, but never loads. Gives null if the match is closing, or no process answers. */
  async callIfLoaded<C extends Command>(id: string, command: C, ms?: number) {
    const runner = this.runners.get(id);
    if (runner) return runCommand(runner, command);
    const answer = await this.hooks.callRemote?.(id, command, ms).catch(() => "silent" as const);
    if (answer === "failed")
      throw new Error(`A command failed in the process that has match ${id}`);
    return answer ?? null;
  }

  /** Closes a match's runner, wherever it is, so that its players load what is now in the store. */
  async reload(id: string): Promise<void> {
    await this.loading.get(id)?.catch(() => {});
    await this.callIfLoaded(id, { type: "reload" }, RELOAD_MS);
  }

  /** Stops taking matches, and closes every runner, so that other processes can load them. */
  async drain(): Promise<void> {
    this.draining = true;
    await Promise.all([...this.runners.values()].map((runner) => runner.close("shutdown")));
  }

  private add(runner: Runner): Runner {
    if (this.draining) throw refused("shutting-down");
    this.runners.set(runner.id, runner);
    runner.listen((event) => {
      if (event.type === "closed") this.runners.delete(runner.id);
      const earlier =
        event.type === "step" && event.seatsChanged && runner.heading.hosting.rematchOf;
      // If this fails, the offer is looked at again when someone next joins or asks.
      if (earlier) this.callIfLoaded(earlier, { type: "reviewRematch" }).catch(() => {});
    });
    return runner;
  }

  private async open(runner: Runner, opened: RuntimeHooks["opened"]): Promise<void> {
    try {
      await opened?.(runner);
    } catch (error) {
      await runner.close("unused");
      throw error;
    }
    runner.scheduler.plan();
    runner.unloader.start();
  }

  /** Like `load`, but seldom tries again a match that this process has held. */
  private async loadOrRetry(row: MatchRow): Promise<boolean> {
    const tried = holdOf(row)?.hosts.includes(this.services.heartbeat.host);
    if (tried && !(await this.heldRetries.take("all"))) throw refused("match-held");
    return this.load(row);
  }

  /**
   * Waits until some process has a match loaded, and says whether one has. It asks the store and
   * the runners themselves, because a list in Redis can outlive a process or be lost.
   */
  private async search(id: string): Promise<boolean> {
    const { store, heartbeat, clock } = this.services;
    if (this.runners.has(id)) return this.loading.get(id) ?? true;
    let row = await store.match(id);
    if (heartbeat.alone) {
      if (row && (await this.loadOrRetry(row))) return true;
      throw refused("no-match", { id });
    }
    // A process that is still loading the match does not hear a question, so we ask repeatedly.
    let hear = (_heard: true) => {};
    const heard = new Promise<true>((resolve) => {
      hear = resolve;
    });
    // In a rolling deploy, another process may have the rules that a match needs.
    let heldHere = false;
    const noteHold = (error: unknown) => {
      if (!isRefused(error, "match-held")) throw error;
      heldHere = true;
    };
    const end = clock.elapsed() + SEARCH_MS;
    for (let ms = POLL_MS.first; clock.elapsed() < end; ms = Math.min(ms * 2, POLL_MS.longest)) {
      const free = row?.host === null || row?.host === heartbeat.host;
      if (row && free && !heldHere && (await this.loadOrRetry(row).catch(noteHold))) return true;
      void this.callIfLoaded(id, { type: "summary" }).then(
        (answer) => answer && answer !== "silent" && hear(true),
      );
      if (await Promise.race([heard, sleep(clock, ms)])) return true;
      const polled = this.polling.then(() => store.match(id));
      this.polling = polled.catch(() => {});
      row = await polled;
      if (heldHere && row && (await heldByAll(store, row))) break;
    }
    if (heldHere && row?.hold) throw refused("match-held");
    return false;
  }
}
