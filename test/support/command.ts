import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { guest } from "./guest.ts";

/** A new folder outside the checkout, holding these files, until the test ends. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "facedown-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content.toUpperCase ? content : JSON.stringify(content));
  }
  return folder;
}

/** Starts a program. Whatever is left of it and its children is killed when the test ends. */
export function start([program, ...args], { cwd, env } = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, PORT: "0", HOST: "127.0.0.1", LOG_LEVEL: "warn", ...env },
    stdio: ["ignore", "pipe", "pipe"],
    detached: true,
  });
  const running = {
    child,
    out: "",
    err: "",
    code: undefined,
    /** Resolves once it has ended, along with every child that shares its output. */
    ended: once(child, "close").then(([code, signal]) => {
      running.code = code ?? signal;
      return { code: running.code, out: running.out, err: running.err };
    }),
    /** The address that a server prints when it has started for the nth time. */
    async ready(nth = 1) {
      const url = () => [...running.out.matchAll(/ready at (http\S+)\s/g)][nth - 1]?.[1];
      await expect.poll(() => url() ?? running.code, { timeout: 100_000 }).toBeDefined();
      if (!url()) throw new Error(`It ended before it was ready:\n${running.out}${running.err}`);
      return url();
    },
  };
  child.stdout.setEncoding("utf8").on("data", (text) => (running.out += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (running.err += text));
  onTestFinished(async () => {
    if (running.code === undefined) process.kill(-child.pid, "SIGKILL");
    await running.ended;
  });
  return running;
}

/** The ids of a server's games. */
export const gamesAt = async (url) =>
  (await (await fetch(`${url}/games`)).json()).map(({ id }) => id);

const fill = ({ kind, of, min }) =>
  kind === "one" ? of[0] : kind === "some" ? of.slice(0, min) : min;

/** Plays a bot with the stock client, always taking the last offer, and gives the final state. */
export async function playBot(url, game, options) {
  const ann = await guest(url, "Ann");
  const seen = await ann.create(game, { bots: 1, pace: 0, ...options });
  let answered: unknown;
  const hasTurn = () => seen.update.turn && seen.update.turn.id !== answered;
  for (;;) {
    await seen.until(() => seen.room.state.over || seen.closed || hasTurn());
    if (seen.room.state.over || seen.closed) return seen.state;
    const { id, offers } = seen.update.turn;
    const { name, args } = offers.at(-1);
    answered = id;
    const filled = Object.entries(args).map(([field, choice]) => [field, fill(choice)]);
    expect(await seen.move(name, Object.fromEntries(filled))).toHaveProperty("step");
  }
}
