import { readlinkSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { beforeEach, expect, test, vi } from "vitest";
import { Commits } from "../../src/store/commits.ts";
import { folderWith } from "../support/command.ts";
import { creating, kinds, open, stepping } from "./writes.ts";

// Only a power cut could show a missing sync, so the system's two calls are replaced.
const disk = vi.hoisted(() => ({ ms: 0, inline: [], held: undefined, error: undefined }));
vi.mock("node:fs", async (original) => ({
  ...(await original()),
  fdatasyncSync(descriptor) {
    if (disk.error) throw disk.error;
    disk.inline.push(descriptor);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, disk.ms);
  },
  fdatasync: (_descriptor, done) => (disk.held ? disk.held.push(done) : done(disk.error)),
}));

beforeEach(
  () => void Object.assign(disk, { ms: 0, inline: [], held: undefined, error: undefined }),
);
const newStore = () => open(`sqlite:${join(folderWith(), "test.db")}`);

test.runIf(process.platform === "linux")("what is synced is SQLite's log", async () => {
  await newStore();
  expect(readlinkSync(`/proc/self/fd/${disk.inline[0]}`)).toMatch(/test\.db-wal$/);
});

test("a slow disk is waited for in another thread, and nobody sees a write before it is synced", async () => {
  disk.ms = 50;
  const store = await newStore();
  await store.write(creating("a"));
  await store.write(creating("b"));
  expect(disk.inline).toHaveLength(2);

  for (const write of [() => store.write(stepping("a", 1)), () => store.setting("colour", "red")]) {
    disk.held = [];
    const answers = [];
    const writing = write().then(() => answers.push("written"));
    await expect.poll(() => disk.held).toHaveLength(1);
    const reading = store.entries("a", 1, 1).then(() => answers.push("read"));
    await nextTurn();
    expect(answers).toEqual([]);
    disk.held.pop()();
    await Promise.all([writing, reading]);
  }
});

test("once a sync has failed, no later write counts as stored", async () => {
  const store = await newStore();
  disk.error = new Error("EIO");
  expect(await kinds(store, creating("a"))).toEqual(["unknown"]);
  disk.error = undefined;
  expect(await kinds(store, creating("b"))).toEqual(["unknown"]);
  await expect(store.claim("a", "host", "lease")).rejects.toThrow("could not be synced");
});

test("a lone write is committed at once, and a crowd's writes wait for each other", async () => {
  let now = 1000;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  const groups = [];
  const commits = new Commits(async (writes) => {
    groups.push(writes.length);
    return writes.map(() => ({ kind: "stored" }));
  });
  /** Whether a write is committed in the turn of the event loop that follows it. */
  async function isPrompt() {
    const before = groups.length;
    const writing = commits.write(stepping("lone", 1));
    await nextTurn();
    const prompt = groups.length > before;
    await writing;
    return prompt;
  }
  for (; now < 1500; now++) expect(await isPrompt()).toBe(true);
  for (let match = 0; match < 100; match++) await commits.write(stepping(`${match}`, 1));
  now += 100;
  expect(await isPrompt()).toBe(false);
  now += 100;
  expect(await isPrompt()).toBe(true);
  clock.mockRestore();
});
