import { onTestFinished } from "vitest";
import { Store } from "../../src/store/store.ts";

/** A store until the test ends. Each has connections of its own, as a process would. */
export async function open(url, options = { serving: true }) {
  const store = await Store.open(url, 1000, options);
  onTestFinished(() => store.close());
  return store;
}

/** The write that creates a match, under a lease named after it. */
export const creating = (id, columns = {}) => ({
  match: id,
  lease: id,
  create: {
    id,
    game: "game",
    origin: "{}",
    hosting: "{}",
    private: 0,
    created_at: 1_800_000_000_000,
    began: 0,
    status: "playing",
    summary: "{}",
    host: null,
    lease: id,
    wake: null,
    hold: null,
  alias: null,
  seeking: null,
  rematch: null,
  plans: null,
    ...columns,
  },
});

/** The write of one step of a match. */
export const stepping = (match, step, more = {}) => ({
  match,
  lease: match,
  entry: { match, step, input: "{}", at: 2 ** 42, time: 0, connected: 0, checksum: -(2 ** 31) },
  ...more,
});

/** A step at which a user brings chips to a match. */
export const buyingIn = (match, step, user, amount) =>
  stepping(match, step, { payments: [{ kind: "buy-in", seat: 0, user, amount }] });

/** Makes some writes in one group, and gives what became of each. */
export const kinds = async (store, ...writes) =>
  (await Promise.all(writes.map((write) => store.write(write)))).map(({ kind }) => kind);
