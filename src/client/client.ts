import { Client as Colyseus, type Room, type SeatReservation, ServerError } from "@colyseus/sdk";
import type { EventOf } from "../engine/events.ts";
import type { User } from "../engine/input.ts";
import type { Spec, ViewOf } from "../engine/spec.ts";
import type { TermsOptions } from "../engine/terms.ts";
import { REFUSED } from "../protocol/errors.ts";
import type { ReplayStep } from "../protocol/routes.ts";
import { readView } from "../state/view.ts";
import { JoinError, joinError } from "./errors.ts";
import { Session } from "./session.ts";
import { type TokenOptions, Tokens } from "./tokens.ts";

/** How to join a match. */
export interface JoinOptions {
  /** Take no seat. */
  watch?: boolean;
  /** Go back to your own seat, or else watch: never take a new one. */
  rejoin?: boolean;
  /** At a cash table: the chips to bring. */
  buyIn?: number;
  /** Anything, for the room's own hooks. It is sent again with each rejoin. */
  extra?: unknown;
}

/** How to create a match. */
export type CreateOptions<S extends Spec = Spec> = Omit<TermsOptions<S>, "rated"> &
  Omit<JoinOptions, "rejoin"> & {
    /** Keep it out of listings and matchmaking. Its id is then its invitation. */
    private?: boolean;
    /** Which of the game's bots play. */
    level?: string;
    /** Seconds that spectators are kept behind. */
    spectatorDelay?: number;
    /** Everyone who gives the same key sits at one private table. */
    key?: string;
  };

/** How to ask the rated queue for a match. The server sets its terms. */
export type RatedOptions = Pick<JoinOptions, "extra"> & { rated: true };

/** A game's spec gives a session its types. Its id alone will do for a game that you do not know. */
export type GameName<S extends Spec> = S | string;

/** The id of a game, whichever way it is named. */
export const idOf = (game: GameName<Spec>) => (typeof game === "string" ? game : game.id);

/** These routes make users, or judge another token than the client's. */
const SIGNS_IN = /^\/auth\//;

/** Puts the cause of a failed request where a `JoinError` has it. */
function withCause(error: unknown): never {
  if (!(error instanceof ServerError)) throw error;
  const { cause, params } = new JoinError(error);
  const code = error.data?.code;
  throw Object.assign(error, {
    cause: cause ?? (typeof code === "string" ? code : undefined),
    params,
  });
}

/** One user's way to a Facedown server: a typed layer over the Colyseus SDK. */
export class Client {
  /** The SDK's client, for rooms that are not games. */
  readonly colyseus: Colyseus;
  private readonly tokens: Tokens;
  /** Settles when the join that is making this client a guest has its answer. */
  private becomingGuest: Promise<unknown> | undefined;

  constructor(url: string, token?: string, options: TokenOptions = {}) {
    this.colyseus = new Colyseus(url);
    this.tokens = new Tokens(token, options);
    // Every route and every join goes through this, also those of the SDK's own calls.
    const { http } = this.colyseus;
    for (const method of ["get", "post", "put", "patch", "delete", "del"] as const) {
      const request = http[method].bind(http) as (path: string, rest?: object) => Promise<unknown>;
      const guarded = (path: string, rest?: object) => {
        const send = () => request(path, rest);
        return (SIGNS_IN.test(path) ? send() : this.tokens.authorize(send)).catch(withCause);
      };
      Object.assign(http, { [method]: guarded });
    }
    // The SDK shares one token among all clients of a process, and all tabs of a browser.
    Object.defineProperty(this.colyseus.http, "authToken", { get: () => this.token, set() {} });
    // A join with no token makes a guest. Their token is kept before the socket can fail.
    const consume = this.colyseus.consumeSeatReservation.bind(this.colyseus);
    this.colyseus.consumeSeatReservation = ((reserved, ...rest) => {
      this.token ??= (reserved as { token?: string }).token;
      return consume(reserved, ...rest);
    }) as typeof consume;
  }

  /** Who this client is. Keep it to come back as the same user; no other client shares it. */
  get token(): string | undefined {
    return this.tokens.current;
  }

  set token(token: string | undefined) {
    this.tokens.current = token;
  }

  /** Becomes a new guest. */
  async signIn(name?: string): Promise<User> {
    const { data } = await this.colyseus.http.post("/auth/anonymous", {
      body: { options: { name } },
    });
    this.token = data.token;
    return data.user;
  }

  /** Reads one of the server's routes as this user, such as `/me/matches`. */
  async get<T = unknown>(path: string): Promise<T> {
    return (await this.colyseus.http.get(path)).data;
  }

  /**
   * Creates a match and joins it. This and the other joins resolve once the state has come, and
   * throw a `JoinError` if they are refused. With no token, they make a new guest.
   */
  async create<S extends Spec>(
    game: GameName<S>,
    options: CreateOptions<NoInfer<S>> = {},
  ): Promise<Session<S>> {
    return this.open(await this.enter("create", idOf(game), options), game, options);
  }

  /** Takes a free seat in a public match with the same terms, or creates one, or joins the rated queue. */
  async joinOrCreate<S extends Spec>(
    game: GameName<S>,
    options: CreateOptions<NoInfer<S>> | RatedOptions = {},
  ): Promise<Session<S>> {
    return this.open(await this.enter("joinOrCreate", idOf(game), options), game, options);
  }

  /** Takes a free seat in a match, goes back to one's own, or watches. */
  async join<S extends Spec>(
    game: GameName<S>,
    id: string,
    options: JoinOptions = {},
  ): Promise<Session<S>> {
    return this.open(await this.enter("joinById", encodeURIComponent(id), options), game, options);
  }

  /** A step of a match, by default its last, as this user saw it. */
  async replay<S extends Spec>(
    game: GameName<S>,
    id: string,
    step?: number,
  ): Promise<ReplayStep<ViewOf<S>, EventOf<S>>> {
    const path = `/games/${idOf(game)}/${encodeURIComponent(id)}/replay`;
    const seen = await this.get<ReplayStep<ViewOf<S>, EventOf<S>>>(
      step === undefined ? path : `${path}?step=${step}`,
    );
    if (typeof game === "string") return seen;
    return { ...seen, state: readView(game.shape, seen.state) as ViewOf<S> };
  }

  /** The two halves of the SDK's own calls, which would drop the cause of a refusal. */
  private async enter(method: string, name: string, body: object, again = true): Promise<Room> {
    const failed = (error: unknown) =>
      Promise.reject(error instanceof ServerError ? new JoinError(error) : error);
    const data = await this.reserve(`/matchmake/${method}/${name}`, body).catch(failed);
    // A socket's refusal has no cause. If the seat or the chips went meanwhile, asking again tells so.
    return this.colyseus
      .consumeSeatReservation(data)
      .catch((error) =>
        again && error?.code === REFUSED ? this.enter(method, name, body, false) : failed(error),
      );
  }

  /** Joins with no token take turns, or each would make a guest, and only one could come back. */
  private async reserve(path: string, body: object): Promise<SeatReservation> {
    while (!this.token && this.becomingGuest) await this.becomingGuest;
    const asking = this.colyseus.http.post(path, { body }).then(({ data }) => {
      this.token ??= data.token;
      return data;
    });
    const answered = () => {
      this.becomingGuest = undefined;
    };
    if (!this.token) this.becomingGuest = asking.then(answered, answered);
    return asking;
  }

  private open<S extends Spec>(room: Room, game: GameName<S>, options: JoinOptions) {
    if (room.name !== idOf(game)) {
      room.onMessage("*", () => {});
      void room.leave();
      const problem = `That match is of the game "${room.name}", not "${idOf(game)}"`;
      throw joinError(["no-match", { id: room.roomId }], problem);
    }
    return Session.open(room, game, this, options);
  }
}
