import type { Client } from "@colyseus/core";
import type { Session } from "../../../client/index.ts";
import { NOT_SEATED } from "../../../engine/inputs.ts";
import { isRefusal, type Refusal } from "../../../engine/refusal.ts";
import type { Done } from "../../../engine/requests.ts";
import type { StateOf } from "../../../engine/spec.ts";
import { type GameRoomClass, gameRoom } from "../../../room/game-room.ts";
import { theHost } from "../../../room/host.ts";
import type { ObjectSpec } from "../commands.ts";
import type { ObjectBot, ObjectGame } from "../game.ts";
import type { Transform } from "../geometry.ts";
import { LET_GO } from "../holding.ts";
import { TICK_MS } from "../messages.ts";
import { Carries, movingIn, type Sender } from "./carries.ts";
import { type DriveOptions, drive } from "./drive.ts";

/** What a room adds to a game of objects. */
export interface ObjectRoomOptions<S extends ObjectSpec> {
  /**
   * Plays the clients of a load test, and the checks. The server seats no bots of its own in these
   * rooms.
   */
  bot?: ObjectBot<S>;
  /**
   * How long a holder may send nothing before the object is let go where it was last seen. The
   * default is 5. If a station's rules throw then, the error is logged and the object lies in no
   * station.
   */
  silenceSeconds?: number;
}

/** A Colyseus Room class that hosts a game of objects. */
export interface ObjectRoomClass<S extends ObjectSpec> extends GameRoomClass<S> {
  /** The bot, as the source of commands for `checkGame`. */
  readonly commands: ObjectBot<S>;
  /** Plays a connected session's seat with the bot, until the signal or the end of the game. */
  drive(session: Session<S>, options?: DriveOptions): Promise<void>;
}

/**
 * Makes the Colyseus Room for a game of objects. Extend it as you would the class from `gameRoom`.
 *
 * Beside a request for each of the game's `commands`, the room takes these:
 *
 * - The request `grab { id, how? }` picks an object up. A seat holds one at a time. `how` is a word
 *   for the game's `onGrab`.
 * - The message `carry { id, transform }` moves it. Send it 20 times a second, and at least once a
 *   second while the object is still. Sent as a request, it also gets an answer.
 * - The request `release { id, transform, velocity?, spin? }` puts it down. `velocity` is in units
 *   a second. `spin` is in radians a second about its own direction, and is 50 at most.
 *
 * A request resolves with `{ step }` once it is stored, or rejects with `error.reason`, which has a
 * `code` and a `message`. A refusal that a player can meet also has a `cause` to translate. The
 * codes are:
 *
 * - `not-your-turn`: someone else holds the object. For `carry` and `release`, it means that this
 *   connection does not hold it.
 * - `stale-turn`: the object is gone.
 * - `too-fast`: the place is further than `maxSpeed` allows, so try again a little later. A grab
 *   starts with an allowance of 0.2 seconds of travel, and up to 1 second can be saved.
 * - `bad-args`: a number is not finite, the place is out of bounds, the object is fixed, or the
 *   seat already holds one.
 * - `not-seated`, `game-over` and `unavailable` mean what they do in any game. These requests carry
 *   no id, so after `unavailable`, look at the state before you send one again.
 */
export function objectRoom<S extends ObjectSpec>(
  objectGame: ObjectGame<S>,
  options: ObjectRoomOptions<NoInfer<S>> = {},
): ObjectRoomClass<S> {
  const game = objectGame as ObjectGame;
  const { bot = () => null, silenceSeconds = 5 } = options as ObjectRoomOptions<ObjectSpec>;
  const requests = Object.keys(game.definition.commands ?? {}).filter((name) => name !== LET_GO);

  class ObjectRoom extends gameRoom(game) {
    static readonly commands = bot;
    static readonly drive = (session: Session<ObjectSpec>, how?: DriveOptions) =>
      drive(session, bot, game.space, how);

    readonly #carries = new Carries(game.space, silenceSeconds * 1000);
    /** Changes only on a tick, so that all who share a patch are shown the same. */
    #shown: Record<string, Transform> = {};
    #ticks: NodeJS.Timeout | undefined;
    #freeing = false;

    override async onCreate(opening: unknown): Promise<void> {
      await super.onCreate(opening);
      const handle = (
        name: string,
        answer: (sender: Sender, data: unknown) => Promise<Done | Refusal> | Refusal | undefined,
      ) =>
        this.onMessage(name, async (client, data: unknown, context) => {
          const seat = this.seatOf(client);
          const given = seat === null ? NOT_SEATED : answer({ seat, id: client.sessionId }, data);
          const reply = (await given) ?? {};
          return isRefusal(reply) ? context.reject(reply) : reply;
        });
      for (const name of requests) handle(name, (sender, data) => this.#ask(sender, name, data));
      handle("carry", (sender, data) => this.#carries.follow(this.match.state, sender, data));
      // A match that was loaded may have objects in flight, or in hands that are gone.
      this.#tick();
    }

    override onDrop(client: Client, code?: number): void {
      this.#abandon(client);
      super.onDrop(client, code);
    }

    override onLeave(client: Client, code?: number): void {
      this.#abandon(client);
      super.onLeave(client, code);
    }

    override async onDispose(): Promise<void> {
      await super.onDispose();
      clearInterval(this.#ticks);
    }

    protected override present(view: StateOf<ObjectSpec>): void {
      view.time = this.now();
      for (const { id, _flight } of movingIn(this.match.state)) {
        const thing = view.objects[id];
        if (thing) thing.transform = this.#shown[id] ?? _flight?.from ?? thing.transform;
      }
    }

    async #ask(sender: Sender, name: string, data: unknown): Promise<Done | Refusal> {
      const { holders } = this.match.position;
      const answer = await this.submit(({ state, position }) =>
        // The seat may have changed hands while this waited for its turn.
        position.holders[sender.seat]?.user === holders[sender.seat]?.user
          ? this.#carries.inputFor(state, sender, name, data, this.now())
          : NOT_SEATED,
      );
      this.#keepTicking();
      return answer;
    }

    /** Queued behind the client's own requests, and ahead of the room's unloading. */
    #abandon({ sessionId }: Client): void {
      void this.submit(({ state }) => {
        this.#carries.abandon(sessionId);
        return this.#carries.overdue(state) ?? { step: state.step };
      });
    }

    #tick(): void {
      const { state } = this.match;
      const shown = this.#carries.transforms(state, this.now());
      const moved = Object.entries(shown).map(([id, transform]) => [id, { transform }]);
      this.#shown = shown;
      try {
        this.refresh({ objects: Object.fromEntries(moved) });
      } catch (fault) {
        // This runs from a timer, where a throw would end the process.
        theHost().log.error({ fault, match: this.roomId }, "A tick could not be sent");
      }
      if (!this.#freeing && this.#carries.overdue(state)) void this.#free();
      this.#keepTicking();
    }

    async #free(): Promise<void> {
      this.#freeing = true;
      const letGo = (snap: boolean) =>
        this.submit(({ state }) => this.#carries.overdue(state, snap) ?? { step: state.step });
      const answer = await letGo(true);
      // If a station's rules throw, the object must not stay in a hand that is gone.
      if (isRefusal(answer) && answer.code === "internal") await letGo(false);
      this.#freeing = false;
    }

    /** The room has a timer only while something is held or in flight. */
    #keepTicking(): void {
      if (movingIn(this.match.state).length > 0) {
        this.#ticks ??= setInterval(() => this.#tick(), TICK_MS).unref();
        return;
      }
      clearInterval(this.#ticks);
      this.#ticks = undefined;
      this.#shown = {};
    }
  }
  return ObjectRoom as unknown as ObjectRoomClass<S>;
}
