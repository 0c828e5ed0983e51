import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import { onTestFinished, vi } from "vitest";
import { Heartbeat } from "../../src/process/heartbeat.ts";
import { DEFAULT_LIMITS } from "../../src/process/limits.ts";
import { LoopLag } from "../../src/process/loop-lag.ts";
import { readCreateOptions } from "../../src/protocol/options.ts";
import { runCommand } from "../../src/runner/commands.ts";
import { Runtime } from "../../src/runtime/runtime.ts";
import { startUpkeep } from "../../src/runtime/upkeep.ts";
import { Store } from "../../src/store/store.ts";
import { testClock } from "../support/clock.ts";

export const userNamed = (name) => ({ id: name, name, kind: "person" });

/** Attaches a user to a match, as a socket would. */
export async function attach(runner, name, join = {}) {
  const id = randomUUID();
  const refused = await runner.presence.reserve(id, { user: userNamed(name), join });
  if (refused) throw new Error(refused.message);
  return (await runner.presence.attach(id, () => {})).attachment;
}

/** In a game of adding: the command for the move that is open now. */
export function addition({ match }, amount = 1) {
  const [seat] = match.waiting;
  const body = { turn: match.turn(seat).id, name: "add", args: { amount } };
  return { type: "move", user: userNamed(match.position.holders[seat].user), body };
}

export const add = (runner, amount) => runCommand(runner, addition(runner, amount));

/**
 * A process with no server, for one game, until the test ends. Its clock stands still. A process
 * that is started `beside` another shares its store and clock, and can send it commands.
 */
export async function testProcess(game, { bot, alone = true, beside } = {}) {
  const { store, clock } = beside ?? {
    store: await Store.open("sqlite::memory:"),
    clock: testClock(),
  };
  const log = { error: vi.fn(), warn: vi.fn(), info() {}, debug() {} };
  const heartbeat = await Heartbeat.start(store, alone && !beside, clock);
  const services = { store, clock, heartbeat, log, lag: new LoopLag(), limits: DEFAULT_LIMITS };
  const hosted = { game, bots: { bot }, exports: {} };
  const asData = (value) => JSON.parse(JSON.stringify(value));
  const callRemote = async (id, command) =>
    asData(await runCommand(beside.runtime.runners.get(id), asData(command)));
  const runtime = new Runtime(
    services,
    new Map([[game.spec.id, hosted]]),
    beside && { callRemote },
  );
  const stop = startUpkeep(runtime);
  onTestFinished(async () => {
    await stop();
    await runtime.drain();
    if (!beside) await store.close();
  });

  function create(options) {
    const { terms, hosting } = readCreateOptions(game, ["bot"], options);
    return runtime.create(hosted, { terms, hosting });
  }
  return {
    ...services,
    runtime,
    create,
    /** Stops its heartbeat, as if it had been killed. */
    stop,
    /** A match that Ann and Bob have begun. `steps` collects the steps that it announces. */
    async twoPlaying(options) {
      const runner = await create(options);
      const seats = [await attach(runner, "ann"), await attach(runner, "bob")];
      const steps = [];
      runner.listen(({ type }) => type === "step" && steps.push(runner.match.state.step));
      const leave = () => seats.map((seat) => runner.presence.detach(seat));
      return { runner, id: runner.id, seats, steps, leave };
    },
    inputsOf: async (id) =>
      (await store.entries(id, 1, 99)).map(({ input }) => JSON.parse(input).type),
    /** Makes a kind of statement fail, such as "insert on inputs". Gives the way to mend that. */
    async failing(change) {
      const run = (text) => sql.raw(text).execute(store.db);
      await run(`create trigger fault before ${change} begin select raise(abort, 'no'); end`);
      return () => run("drop trigger fault");
    },
    /** Answers the next write as `unknown`, and gives a way to let it reach the store late. */
    delayNextWrite() {
      let late = null;
      vi.spyOn(store, "write").mockImplementationOnce(async (write) => {
        late = write;
        return { kind: "unknown", error: new Error("No answer") };
      });
      return async () => (await store.write(late)).kind;
    },
  };
}
