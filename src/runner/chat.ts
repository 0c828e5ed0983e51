import { randomBytes } from "node:crypto";
import { because } from "../engine/causes.ts";
import { channelsOf, TABLE_CHANNEL } from "../engine/channels.ts";
import type { User } from "../engine/input.ts";
import { isRefusal, type Refusal, refuse } from "../engine/refusal.ts";
import type { Cancel } from "../process/clock.ts";
import { Bucket, pastLimit } from "../process/limits.ts";
import type { ChatLine } from "../protocol/messages.ts";
import type { Viewer } from "../state/classes.ts";
import { chatOf } from "../store/chat.ts";
import { restrictionsOf } from "../store/users.ts";
import { distinctName } from "../users/names.ts";
import { readLine } from "../users/text.ts";
import type { Runner } from "./runner.ts";

/** How many lines each channel keeps, and how many in all someone who joins is sent. */
const MAX_LINES = 100;
/** Where those with no seat speak. */
const SPECTATORS = "spectators";

/** A new line's id. It is random, as a gap in a count would show a line in a secret channel. */
export const newLineId = (): string => randomBytes(9).toString("base64url");

/** A line, with who may read it. */
export interface Said {
  line: ChatLine;
  number: number;
  /** The users who were in its channel, or null if that was open to everyone. */
  hearers: string[] | null;
  /** By the match's own time. */
  time: number;
}

/** Someone who speaks or listens, through a connection that has their seat or has none. */
export interface Talker {
  user: User;
  seat: Viewer;
}

/** A match's chat. A line is stored before anyone gets it, and reaches only those who may read it. */
export class Chat {
  private lines: Said[] = [];
  private loading: Promise<void> | undefined;
  private lastNumber = 0;
  private readonly saying = new Map<string, Promise<Refusal | undefined>>();
  /** The lines that delayed spectators have yet to get. */
  private readonly heldBack = new Map<Said, Cancel>();
  /** Seats have an allowance of their own, so that a crowd of spectators cannot silence them. */
  private readonly allowances: { seats?: Bucket; spectators?: Bucket } = {};

  constructor(private readonly runner: Runner) {
    if (!runner.storedLease) this.loading = Promise.resolve();
  }

  /** Reads the stored lines, unless they have been read. `history` needs that. */
  load(): Promise<void> {
    const { id, services } = this.runner;
    this.loading ??= chatOf(services.store.db, id).then(
      (rows) => {
        this.lines = rows.map(({ line, number, hearers, time }) => {
          return { line: JSON.parse(line), number, hearers: JSON.parse(hearers ?? "null"), time };
        });
        this.lastNumber = rows.at(-1)?.number ?? 0;
        for (const said of this.lines) this.holdBack(said);
      },
      (error) => {
        this.loading = undefined;
        throw error;
      },
    );
    return this.loading;
  }

  /** Whether someone may read a line now. */
  reaches(said: Said, { user, seat }: Talker): boolean {
    const { match } = this.runner;
    if (said.hearers) return seat !== null && said.hearers.includes(user.id);
    // A spectator may know a secret, say from another's screen, so the seats read them only afterwards.
    if (said.line.seat === null) return match.state.over || match.seatOf(user.id) === null;
    return seat !== null || !this.heldBack.has(said);
  }

  /** The latest lines that someone may read. */
  history(reader: Talker): ChatLine[] {
    const readable = this.lines.filter((said) => this.reaches(said, reader));
    return readable.slice(-MAX_LINES).map(({ line }) => ({ ...line, earlier: true }));
  }

  /**
   * Stores and announces a request's line, which is text or `{ text, channel }`. A command from another
   * process may come twice, and so has an `id`.
   */
  say(speaker: Talker, request: unknown, id = newLineId()): Promise<Refusal | undefined> {
    if (this.lines.some(({ line }) => line.id === id)) return Promise.resolve(undefined);
    const answer =
      this.saying.get(id) ?? this.check(speaker, request, id).finally(() => this.saying.delete(id));
    this.saying.set(id, answer);
    return answer;
  }

  stop(): void {
    for (const cancel of this.heldBack.values()) cancel();
  }

  private async check(speaker: Talker, request: unknown, id: string): Promise<Refusal | undefined> {
    const { runner } = this;
    const { store, limits } = runner.services;
    const given = (typeof request === "string" ? { text: request } : request) as Partial<ChatLine>;
    const text = readLine(given?.text, "text", "chatLength", limits);
    if (typeof text !== "string") return text;
    const { channel = TABLE_CHANNEL } = given;
    if (typeof channel !== "string") return refuse("bad-args", "channel: must be text.");
    if (!this.mayDeliver(speaker)) {
      return pastLimit(limits, "chatDeliveriesPerSecond", "This match has too much chat");
    }
    try {
      if ((await restrictionsOf(store.db, speaker.user.id))?.muted) return because("muted");
      await this.load();
    } catch {
      return because("try-again");
    }
    const said = this.compose(speaker, { id, text, channel });
    return isRefusal(said) ? said : this.store(speaker.user, said);
  }

  private mayDeliver({ seat }: Talker): boolean {
    const { services, presence } = this.runner;
    const rate = services.limits.chatDeliveriesPerSecond;
    const side = seat === null ? "spectators" : "seats";
    this.allowances[side] ??= new Bucket(rate, rate);
    return this.allowances[side].take(Math.min(presence.size, rate));
  }

  private compose(
    { user, seat }: Talker,
    asked: Pick<ChatLine, "id" | "text" | "channel">,
  ): Said | Refusal {
    const { runner } = this;
    const { match } = runner;
    const channel = seat === null ? SPECTATORS : asked.channel;
    let hearers: Said["hearers"] = null;
    if (seat === null) {
      // Someone who holds a seat must not get round the rules' channels by speaking as a spectator.
      const playing = match.seatOf(user.id) !== null && !match.state.over;
      if (playing || ![TABLE_CHANNEL, SPECTATORS].includes(asked.channel)) {
        return because("cannot-speak");
      }
    } else {
      const { speak = [], hear } = runner.gameCode.run(() => channelsOf(match)).get(channel) ?? {};
      if (!hear || !speak.includes(seat) || match.seatOf(user.id) !== seat) {
        return because("cannot-speak");
      }
      const users = (seats: number[]) =>
        seats.flatMap((it) => match.position.holders[it]?.user ?? []);
      if (hear !== "everyone") hearers = users([...new Set([seat, ...hear])]);
    }
    const seen = seat === null ? runner.watched.match : match;
    const line = {
      ...asked,
      seat,
      name: seen.state.seats[seen.seatOf(user.id) ?? -1]?.name ?? distinctName(seen.position, user),
      channel,
      at: runner.services.clock.now(),
      step: seen.state.step,
    };
    return { line, number: ++this.lastNumber, hearers, time: runner.now() };
  }

  /** It is written beside the runner's queue, so that no move waits for chat. */
  private async store({ id: user }: User, said: Said): Promise<Refusal | undefined> {
    const { runner } = this;
    const { line, number, hearers, time } = said;
    // Each channel makes its own room, or the loss of open lines would tell of secret ones.
    const inChannel = () => this.lines.filter((other) => other.line.channel === line.channel);
    const drop = inChannel()
      .slice(0, 1 - MAX_LINES)
      .map((old) => old.line.id);
    const add = {
      ...{ match: runner.id, id: line.id, number, user, time },
      hearers: hearers && JSON.stringify(hearers),
      line: JSON.stringify(line),
    };
    const write = { match: runner.id, lease: runner.storedLease ?? "", chat: { add, drop } };
    if ((await runner.services.store.write(write)).kind !== "stored") return because("try-again");
    this.lines = [...this.lines.filter((old) => !drop.includes(old.line.id)), said];
    this.holdBack(said);
    runner.announce({ type: "chat", said, delayed: false });
    return undefined;
  }

  /** Keeps a seat's open line from delayed spectators, until the position that they see has caught up. */
  private holdBack(said: Said): void {
    const { runner } = this;
    const left = () => said.time + runner.heading.hosting.spectatorDelay * 1000 - runner.now();
    if (said.line.seat === null || said.hearers || left() <= 0) return;
    // The match's time stands still during an outage, so one wait may not be enough.
    const wait = () => {
      if (left() > 0) return this.heldBack.set(said, runner.services.clock.after(left(), wait));
      this.heldBack.delete(said);
      return runner.announce({ type: "chat", said, delayed: true });
    };
    wait();
  }
}
