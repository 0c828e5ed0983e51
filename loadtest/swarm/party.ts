import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Chance, seededChance } from "facedown";
import { Client, type GameInfo, type Session } from "facedown/client";
import type { GameRoomClass } from "facedown/server";
import type { LoadtestOptions } from "../../src/cli/loadtest.ts";
import { failedFor } from "../refusals.ts";
import { chipsProblem } from "./chips.ts";
import { addLatency } from "./latencies.ts";
import { play, quit, type Sitting } from "./player.ts";
import type { Secrets } from "./secrets.ts";
import { addError, type Tally } from "./tally.ts";
import type { Turnstile } from "./turnstile.ts";

/** A party as the run plans it. */
export interface Booking {
  /** Its place among all of the run's. */
  number: number;
  game: GameInfo;
  seats: number;
  /** Milliseconds until it comes. */
  delay: number;
}

/** What the parties of one driver share. */
export interface Hall {
  url: string;
  options: LoadtestOptions;
  rooms: GameRoomClass[];
  secrets: Secrets;
  tally: Tally;
  /** Parties go through it to sit down. */
  turnstile: Turnstile;
  /** How many users' chips were counted, and the first few things wrong with them. */
  chips: { users: number; problems: string[] };
}

const AFTER_ERROR_MS = 1000;
const MOST_PROBLEMS = 5;

/** Guests who play private matches with each other, one after another, until they are stopped. */
export class Party {
  /** Their sessions in the match that they are in. */
  readonly sessions: Session[] = [];
  /** Whether they have got into their first match, or have failed to. */
  arrived = false;
  private readonly hall: Hall;
  private readonly booking: Booking;
  private readonly Room: GameRoomClass | undefined;
  private readonly chance: Chance;
  private readonly stopped = new AbortController();
  private readonly finished: Promise<void>;
  private clients: Client[] = [];
  private breakUp = () => {};

  constructor(hall: Hall, booking: Booking) {
    this.hall = hall;
    this.booking = booking;
    this.Room = hall.rooms.find(({ game }) => game.spec.id === booking.game.id);
    this.chance = seededChance(`${hall.options.seed}/${booking.number}`);
    this.finished = this.keepPlaying();
  }

  /** Resolves once they have left their match, and their chips have been counted. */
  stop(): Promise<void> {
    this.stopped.abort();
    this.breakUp();
    return this.finished;
  }

  private async keepPlaying(): Promise<void> {
    const { signal } = this.stopped;
    const wait = (ms: number) => sleep(ms, 0, { signal }).catch(() => {});
    await wait(this.booking.delay);
    while (!signal.aborted) {
      try {
        await this.playMatch();
        if (this.hall.options.newcomers) await this.retire();
      } catch (error) {
        this.arrived = true;
        if (failedFor(error, "not-enough-chips")) await this.retire();
        else addError(this.hall.tally, error);
        await wait(AFTER_ERROR_MS);
      }
    }
    await this.retire();
  }

  private async join(client: Client): Promise<Session> {
    const { hall, booking, Room } = this;
    const { rules, pace } = hall.options;
    const game = Room?.game.spec ?? booking.game.id;
    const [first] = this.sessions;
    const asked = performance.now();
    const session = await (first
      ? client.join(game, first.id)
      : client.create(game, { seats: booking.seats, rules, pace, private: true }));
    this.sessions.push(session);
    hall.tally.joins++;
    addLatency(hall.tally.joinLatencies, performance.now() - asked);
    hall.secrets.watch(client, session, Room?.game.spec);
    return session;
  }

  private async sitDown(shared: Omit<Sitting, "session">, sittings: Sitting[]): Promise<void> {
    if (this.stopped.signal.aborted) return;
    while (this.clients.length < this.booking.seats) {
      const client = new Client(this.hall.url);
      await client.signIn(`Bot ${this.booking.number}-${this.clients.length}`);
      this.clients.push(client);
    }
    for (const client of this.clients)
      sittings.push({ ...shared, session: await this.join(client) });
  }

  private async playMatch(): Promise<void> {
    const { hall, Room, chance } = this;
    const broken = new AbortController();
    const { signal } = broken;
    setMaxListeners(0, signal);
    this.breakUp = () => broken.abort();
    const shared = { Room, options: hall.options, chance, signal, tally: () => hall.tally };
    const sittings: Sitting[] = [];
    try {
      await hall.turnstile.pass(() => this.sitDown(shared, sittings));
      this.arrived = true;
      await Promise.all(sittings.map(async (sitting) => (await play(sitting)) || broken.abort()));
    } finally {
      broken.abort();
      await Promise.all(sittings.map(quit));
      this.sessions.length = 0;
    }
  }

  /** Counts these guests' chips. Any further match has new guests. */
  private async retire(): Promise<void> {
    const clients = this.clients.splice(0);
    const { chips } = this.hall;
    if (!this.booking.game.usesBank) return;
    try {
      const problem = await chipsProblem(clients);
      chips.users += clients.length;
      if (problem && chips.problems.length < MOST_PROBLEMS) chips.problems.push(problem);
    } catch (error) {
      addError(this.hall.tally, error);
    }
  }
}
