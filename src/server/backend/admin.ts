import { z } from "zod";
import { cancelTournament } from "../../competition/tournaments/ending.ts";
import { startEarly } from "../../competition/tournaments/rounds.ts";
import {
  createTournament,
  type TournamentOrder,
  tournamentSchema,
} from "../../competition/tournaments/setup.ts";
import { tournamentWithUsers } from "../../competition/tournaments/views.ts";
import { followBan, forfeitTournamentMatches } from "../../competition/users.ts";
import type { Origin } from "../../engine/match.ts";
import { isRefusal } from "../../engine/refusal.ts";
import { OptionsError, parseOptions, type TermsOptions } from "../../engine/terms.ts";
import { aliasFor, findOrStore } from "../../matchmaking/aliases.ts";
import { HttpError, RefusedError, refused } from "../../protocol/errors.ts";
import type { ServerEvent } from "../../protocol/events.ts";
import { changeTo } from "../../protocol/ledger.ts";
import { readCreateOptions } from "../../protocol/options.ts";
import { storedSummary } from "../../replay/summary.ts";
import type { Host } from "../../room/host.ts";
import { storeMatch } from "../../runner/creation.ts";
import { closeShutOut } from "../../runtime/upkeep.ts";
import { adjustChips, balanceOf, chipsOf } from "../../store/accounts.ts";
import { anyMatches, membersOf, type Page } from "../../store/listings.ts";
import { pendingEvents, retryEvents } from "../../store/outbox.ts";
import * as users from "../../store/users.ts";
import { isGuest } from "../../users/identity.ts";
import { ownMatches } from "../own-matches.ts";
import { hostedOf, rowOf } from "../requests.ts";
import { currentOf, readable } from "../summaries.ts";
import { eraseUser, exportUser, signOut } from "./privacy.ts";

const PAGE = 50;
const NEVER = new AbortController().signal;

/** A database would alter half an emoji, and a ledger entry with it would no longer match its hash. */
const storable = z
  .string()
  .refine((text) => text.isWellFormed() && !text.includes("\0"), "must be well-formed text");
const userId = storable.regex(
  /^(guest|agent|user):[\s\S]{1,512}$/,
  "must be a user's id, such as user:ID for your own",
);
const key = storable.min(1).max(256);

/** The body of `POST /admin/matches`. Its other fields are the match's terms. */
export const orderSchema = z.looseObject({
  game: z.string().describe("The game's id"),
  players: z
    .array(userId.nullable())
    .min(1)
    .describe("For each seat, the id of the only user who may take it, or null for anyone"),
  key: key.optional().describe("The same key gives the same match"),
  rated: z.boolean().optional().describe("Whether the result counts for ratings"),
});

/** The body of `POST /admin/users/:id/chips`. */
export const adjustmentSchema = z.strictObject({
  amount: z
    .int()
    .min(-1e12)
    .max(1e12)
    .refine(Boolean, "must not be 0")
    .describe("Below 0 to take chips"),
  key: key.describe("The same key moves the chips only once"),
});

/** What `createMatch` takes: these fields, and any of the match's terms, such as `turnSeconds`. */
export type MatchOrder = Omit<TermsOptions, "rated" | "rules"> & {
  /** The game's id. */
  game: string;
  /**
   * For each seat, the id of the only user who may take it, such as `user:42`, or null for anyone.
   */
  players: (string | null)[];
  /** Makes the call safe to repeat: the same key gives the same match. */
  key?: string;
  /** Whether the result counts for ratings. A rated match cannot have bots. */
  rated?: boolean;
  /** The game's rule options. */
  rules?: object;
  /** Whether the match is left out of public listings. By default, true. */
  private?: boolean;
  /** The name of the room's bot that plays the bots' seats. */
  level?: string;
  /** How many seconds spectators are kept behind. */
  spectatorDelay?: number;
};

/**
 * What your backend and your operators can do. The routes under `/admin` call these functions. Each
 * change is recorded in `log`, and no function shows a hidden card. One that returns a list gives
 * 50 rows, or `limit` rows; pass the last row's id as `after` for the next page.
 */
export class Admin {
  /** @internal */
  constructor(private readonly host: Host) {}

  /** Makes a match in which each named seat is kept for one user. They join it by its id. */
  async createMatch(given: MatchOrder): Promise<{ id: string }> {
    const { game: name, players: ids, key: orderKey, ...asked } = parseOptions(orderSchema, given);
    const { game, bots } = hostedOf(this.host, name);
    const players = await Promise.all(ids.map((id) => id && this.resolve(id)));
    const options = { seats: players.length, private: true, ...asked };
    const { terms, hosting } = readCreateOptions(game, Object.keys(bots), options);
    const named = players.filter((user) => user !== null);
    const problem =
      (terms.seats !== players.length && `must have one entry for each of ${terms.seats} seats`) ||
      (new Set(named).size < named.length && "names a user twice") ||
      (terms.bots + named.length > terms.seats && `leaves no seat for ${terms.bots} bots`);
    if (problem) throw new OptionsError(`players: ${problem}`);
    const order = { game, terms, hosting, named: { users: players, only: true } };
    const id =
      orderKey === undefined
        ? ((await storeMatch(this.host, order)) as string)
        : (await findOrStore(this.host, { ...order, alias: aliasFor("admin", orderKey) })).id;
    await this.record("createMatch", id, { game: name, players });
    return { id };
  }

  /**
   * Gives a match's summary, in which each seat has the `user` who holds it, forfeited it, or for
   * whom it is kept.
   */
  async match(id: string) {
    const row = await rowOf(this.host, id);
    const { summary } = await currentOf(this.host, row);
    const members = await membersOf(this.host.store.db, id);
    const kept = (JSON.parse(row.origin) as Origin).named?.users ?? [];
    const seats = summary.seats.map((player, seat) => {
      const holder = members.find((member) => member.seat === seat)?.user;
      const awaited = members.find(({ user, open }) => open && user === kept[seat])?.user;
      // Someone who was kicked in play still has their name on the seat, and names there are distinct.
      const kicked = members.find((it) => it.seat === null && it.name === player.name)?.user;
      return { ...player, user: holder ?? awaited ?? kicked ?? null };
    });
    return { ...summary, seats };
  }

  /**
   * Lists all matches, including private ones, the newest first. With `held`, it lists only the
   * held ones.
   */
  async matches({ held = false, limit = PAGE, after }: Partial<Page> & { held?: boolean } = {}) {
    const rows = await anyMatches(this.host.store.db, held, { limit, after });
    return readable(rows, async (row) => storedSummary(row));
  }

  /**
   * Removes the player in a seat for good. If play has started in a game with fixed seats, they
   * forfeit. A seat that was kept for them stays empty.
   */
  async kick(match: string, seat: number): Promise<void> {
    const answer = await this.host.runtime.call((await rowOf(this.host, match)).id, {
      type: "kick",
      seat,
    });
    if (isRefusal(answer)) throw new RefusedError(answer);
    await this.record("kick", match, { seat });
  }

  /** Makes a tournament, which is open for entries from then on. */
  async createTournament(given: TournamentOrder): Promise<{ id: string }> {
    const { game } = parseOptions(tournamentSchema, given);
    const id = await createTournament(this.host, hostedOf(this.host, game).game, given);
    await this.record("createTournament", id, { game });
    return { id };
  }

  /** Gives a tournament's standings and pairings, with each player's `user`. */
  tournament(id: string) {
    return tournamentWithUsers(this.host.store, id);
  }

  /** Starts a tournament now, with those who have entered. */
  async startTournament(id: string): Promise<void> {
    await startEarly(this.host.runtime, id);
    await this.record("startTournament", id);
  }

  /**
   * Cancels a tournament and pays its fees back. Matches that are under way go on, and stay rated.
   */
  async cancelTournament(id: string): Promise<void> {
    await cancelTournament(this.host, id);
    await this.record("cancelTournament", id);
  }

  /**
   * Finds the user who has an id, or up to 50 users who have sat down under a name that starts with
   * the text.
   */
  async findUsers(text: string): Promise<{ id: string; name: string | null }[]> {
    if (!userId.safeParse(text).success) {
      return users.usersNamed(this.host.store.db, text.replaceAll("\0", ""), PAGE);
    }
    const { id, name } = await this.user(text);
    return [{ id, name }];
  }

  /**
   * Gives the name under which a user last sat down, their linked accounts, their chips, and
   * whether they are banned or muted.
   */
  async user(given: string) {
    const { store } = this.host;
    const id = await this.resolve(given);
    const { banned, muted } = (await users.restrictionsOf(store.db, id)) ?? {};
    const [name, accounts] = [
      await users.lastName(store.db, id),
      await users.accountsOf(store.db, id),
    ];
    const chips = await chipsOf(store, id, false);
    return { id, name, accounts, banned: banned === 1, muted: muted === 1, ...chips };
  }

  /** Lists a user's matches, as `GET /me/matches` does. */
  async matchesOf(user: string, { limit = PAGE, after }: Partial<Page> = {}) {
    return (await ownMatches(this.host, await this.resolve(user), { limit, after }, NEVER)).matches;
  }

  /**
   * Bans a user, or with `false` lifts the ban. Their requests are refused, and their connections
   * close on every process within a second, while their clocks keep running. They are left off the
   * leaderboards, and in a tournament they forfeit, come last and win nothing.
   */
  async ban(user: string, banned = true): Promise<void> {
    await this.setRestrictions(user, banned ? "ban" : "unban", { banned: banned ? 1 : 0 });
    await closeShutOut(this.host.runtime);
    if (banned) await forfeitTournamentMatches(this.host.runtime, await this.resolve(user));
  }

  /** Stops a user from chatting, or with `false` lets them chat again. */
  mute(user: string, muted = true): Promise<void> {
    return this.setRestrictions(user, muted ? "mute" : "unmute", { muted: muted ? 1 : 0 });
  }

  /**
   * Makes every token that a user has so far invalid, and closes their connections. A guest has no
   * other way to sign in, so the result has a new `token` to give them. For your own tokens, this
   * works only if `authenticate` returns `issuedAt`.
   */
  async revokeTokens(given: string): Promise<{ token?: string }> {
    const { id, name } = await this.user(given);
    const at = await signOut(this.host, id);
    await this.record("revokeTokens", id);
    if (!isGuest(id)) return {};
    const guest = { id, name: name ?? "Guest", kind: "person" } as const;
    return { token: (await this.host.callers.identity.sign(guest, at + 1)).token };
  }

  /**
   * Gives a user chips through the ledger, or takes them if `amount` is negative, and returns the
   * ledger's entry. A repeat with the same `key` moves no more chips.
   */
  async adjustChips(given: string, adjustment: z.input<typeof adjustmentSchema>) {
    const { amount, key: own } = parseOptions(adjustmentSchema, adjustment);
    const { store } = this.host;
    const user = await this.resolve(given);
    const { entry } = await adjustChips(store, { user, amount, key: `admin:${own}` }, (db) =>
      users.logAdmin(db, "adjustChips", user, { amount, key: own }),
    );
    if (!entry)
      throw refused("not-enough-chips", { needed: -amount, balance: await balanceOf(store, user) });
    if (entry.owner === user && changeTo("wallet", entry) === amount) return entry;
    throw new HttpError(409, "key: was used for another user or amount.");
  }

  /**
   * Gives all that is stored about a user: their chips, ledger, matches, chat, ratings and
   * tournaments. What they said in a secret channel is left out until its match has ended.
   */
  async exportUser(user: string) {
    return exportUser(this.host, { id: await this.resolve(user) }, "operator", NEVER);
  }

  /**
   * Erases a user. They lose their seats, their tokens are revoked, their chat and ratings are
   * deleted, and their name becomes "Former player" in every match and tournament. If the call is
   * interrupted, make it again.
   *
   * Their id stays in the ledger and in the matches' logs, so that the audit passes and other
   * players' replays work. Text that they typed as a move stays too. So does another player's move
   * that named them, in a match that the running rules cannot replay.
   */
  async eraseUser(given: string): Promise<void> {
    const user = await this.resolve(given);
    await eraseUser(this.host, user);
    await this.record("eraseUser", user);
  }

  /**
   * Lists the events that have not been delivered yet. `next` is the time of the next attempt, or
   * null if the server has given up until you call `retryEvents`. An event has a row for each
   * listener that still lacks it, and those rows count as one towards `limit`.
   */
  async events({ limit = PAGE, after }: Partial<Page> = {}) {
    const { store, heartbeat } = this.host;
    const rows = await pendingEvents(store.db, heartbeat.now(), limit, after);
    return rows.map(({ id, listener, event, due, attempts, problem }) => {
      const next = due === null ? null : heartbeat.wall(due);
      return { id, listener, attempts, problem, next, event: JSON.parse(event) as ServerEvent };
    });
  }

  /** Sends a failed event again now. With no id, it sends all of them. */
  async retryEvents(id?: string): Promise<{ retried: number }> {
    const { store, heartbeat } = this.host;
    const retried = await retryEvents(store.db, heartbeat.now(), id);
    await this.record("retryEvents", id ?? "all", { retried });
    return { retried };
  }

  /** Lists the changes that were made through these functions, the newest first. */
  async log({ limit = PAGE, after }: Partial<Page> = {}) {
    const rows = await users.adminLog(this.host.store.db, limit, after);
    return rows.map((row) => ({ ...row, details: JSON.parse(row.details) as object }));
  }

  /** The id that a user has now. An account that a guest has linked goes by the guest's. */
  private async resolve(given: string): Promise<string> {
    const { id } = parseOptions(z.object({ id: userId }), { id: given });
    return (await users.linkedUser(this.host.store.db, id)) ?? id;
  }

  private async setRestrictions(
    given: string,
    action: string,
    change: { banned?: 0 | 1; muted?: 0 | 1 },
  ) {
    const user = await this.resolve(given);
    await this.host.store.atomically(async (store) => {
      const { db } = store;
      await users.setRestrictions(db, user, change);
      if (change.banned !== undefined) await followBan(store, user, change.banned === 1);
      await users.logAdmin(db, action, user);
    });
  }

  private record(action: string, target: string, details?: object): Promise<void> {
    return users.logAdmin(this.host.store.db, action, target, details);
  }
}
