import { type Client, Protocol } from "@colyseus/core";
import type { User } from "../engine/input.ts";
import type { Match } from "../engine/match.ts";
import type { Offer } from "../engine/offers.ts";
import type { Viewer } from "../state/classes.ts";
import { Mirror } from "../state/mirror.ts";
import { type Fields, same } from "../state/plain.ts";
import type { Scene } from "../store/timeline.ts";
import { Connection } from "./connection.ts";
import { Delay } from "./delay.ts";
import type { Limits } from "./limits.ts";
import { messageFrame, patchFrame, stateFrame, updateFor } from "./updates.ts";

/** What an audience needs of its room. */
export interface Venue {
  limits: Limits;
  wall(time: number): number;
  /** Adds to a live view what is shown but not stored. */
  present(view: Fields, viewer: Viewer): void;
  /** A client has stopped reading. */
  overflowed(connection: Connection): void;
  /** The game's own code threw where there is no request to refuse. */
  failed(error: unknown): void;
}

/** What was worked out of a scene before it was stored. */
interface Rehearsal {
  scene: Scene;
  /** By seat. */
  views: Fields[];
  actions: Offer[][];
  publicView: Fields | undefined;
}

/** Everyone who is connected to a match. It sends each what their seat, or lack of one, may see. */
export class Audience {
  /** By session id. */
  readonly connections = new Map<string, Connection>();
  /** Users who have connected, and whose sitting down is being stored. */
  readonly arriving = new Set<string>();
  private readonly venue: Venue;
  private readonly delay: Delay | undefined;
  private live: Scene;
  /** What spectators see: the live scene, or an earlier one. */
  private watched: Scene;
  private gallery: Mirror | undefined = undefined;
  private rehearsed: Rehearsal | undefined = undefined;

  /** `past` starts with what spectators see now, and ends with the live scene. */
  constructor(past: Scene[], delaySeconds: number, venue: Venue) {
    this.venue = venue;
    this.watched = past[0] as Scene;
    this.live = past.at(-1) as Scene;
    const show = (scene: Scene) => this.safely(() => this.showSpectators(scene));
    this.delay = delaySeconds > 0 ? new Delay(delaySeconds, show) : undefined;
    for (const scene of past.slice(1)) this.delay?.hold(scene);
  }

  /** A bit for each seat of a match that has a connection. */
  connected(): number {
    let seats = 0;
    for (const { seat, online } of this.connections.values()) {
      if (online && seat !== null) seats |= 1 << seat;
    }
    for (const user of this.arriving) {
      const seat = this.live.match.seatOf(user);
      if (seat !== null) seats |= 1 << seat;
    }
    return seats;
  }

  /** Adds a client, which is sent nothing until it is greeted. */
  add(client: Client, user: User, seat: Viewer): Connection {
    const { shape } = this.live.match.game.spec;
    const mirror = seat === null ? undefined : new Mirror(shape);
    const connection = new Connection(client, user, seat, mirror, this.venue.limits);
    this.connections.set(client.sessionId, connection);
    return connection;
  }

  /** Gives a client that has joined or come back the whole state, and an update. */
  greet(
    connection: Connection,
    { token, withEvents }: { token?: string; withEvents?: boolean },
  ): void {
    const { shape } = this.live.match.game.spec;
    // It may have lost its seat while it was away.
    if (connection.seat !== null) connection.seat = this.live.match.seatOf(connection.user.id);
    const { seat } = connection;
    const others = this.online();
    const seats = this.connected() | (seat === null ? 0 : 1 << seat);
    // Writing a full state moves the gallery on, so the others in it must not be left behind.
    this.patch(seat === null ? others.filter(({ mirror }) => !mirror) : others, seats);

    const scene = seat === null ? this.watched : this.live;
    this.gallery ??= connection.mirror ? undefined : new Mirror(shape);
    const mirror = connection.mirror ?? (this.gallery as Mirror);
    connection.fullState = stateFrame(
      Protocol.ROOM_STATE,
      mirror.full(this.view(scene, seat, seats)),
    );
    connection.online = true;
    connection.actions = seat === null ? [] : scene.match.actions(seat);
    const { match } = scene;
    const update = updateFor(withEvents ? scene : { match, at: scene.at }, seat, this.venue.wall);
    update.actions = connection.actions;
    update.terms = match.terms;
    if (token) update.token = token;
    this.send(connection, messageFrame("update", update));
  }

  /** Works out the views of a scene that is not stored yet, so that the rules throw in time. */
  rehearse(scene: Scene): void {
    const { match } = scene;
    const { seats } = match.terms;
    const [views, actions] = [new Array<Fields>(seats), new Array<Offer[]>(seats)];
    let publicView: Fields | undefined;
    for (const connection of this.connections.values()) {
      if (!connection.online) continue;
      const seat = seatIn(match, connection);
      if (seat === null) {
        publicView ??= match.sentView(null);
      } else {
        views[seat] = match.sentView(seat);
        actions[seat] = match.actions(seat);
      }
    }
    this.rehearsed = { scene, views, actions, publicView };
  }

  /** Sends a step that has been stored: a patch, then an update. */
  show(scene: Scene): void {
    this.live = scene;
    if (!this.delay) this.watched = scene;
    const players = this.online(isSeated);
    for (const connection of players) {
      connection.seat = seatIn(scene.match, connection);
      connection.receipt = scene.receipts?.[connection.user.id];
    }
    const seats = this.connected();
    for (const connection of players) {
      const { seat, mirror } = connection;
      if (seat === null && !this.delay) continue;
      const patch = this.patchFor(mirror as Mirror, seat, seats);
      if (patch) this.send(connection, patch);
      // Someone who has just left a delayed match is set back to where its spectators are.
      const seen = seat === null ? { ...this.watched, step: undefined } : scene;
      this.send(connection, this.ownUpdate(connection, seen));
    }
    if (this.delay) this.delay.hold(scene);
    else this.showSpectators(scene);
    this.rehearsed = undefined;
  }

  /** Sends what has changed without a step, such as who is connected. */
  refresh(): void {
    this.safely(() => this.patch(this.online(), this.connected()));
  }

  /** Sends new values for a few fields of the live views, without working the views out. */
  amend(part: Fields): void {
    const live = this.online(({ seat }) => seat !== null || !this.delay);
    this.write(live, (mirror) => patchFrame(mirror.amend(part)));
  }

  /** Sends one message to everyone. */
  tell(type: string, message: unknown): void {
    const frame = messageFrame(type, message);
    for (const connection of this.online()) this.send(connection, frame);
  }

  stop(): void {
    this.delay?.stop();
  }

  /** Filters and `present` also run from timers, where a throw would end the process. */
  private safely(send: () => void): void {
    try {
      send();
    } catch (error) {
      this.venue.failed(error);
    }
  }

  private online(where?: (connection: Connection) => boolean): Connection[] {
    const found: Connection[] = [];
    for (const connection of this.connections.values()) {
      if (connection.online && (!where || where(connection))) found.push(connection);
    }
    return found;
  }

  private showSpectators(scene: Scene): void {
    this.watched = scene;
    const spectators = this.online(isWatching);
    if (spectators.length === 0) return;
    this.patch(spectators, this.connected());
    const shared = messageFrame("update", updateFor(scene, null, this.venue.wall));
    for (const connection of spectators) {
      // Someone who has just left their seat still has things of their own to be told.
      const hasNews = connection.actions.length > 0 || connection.receipt;
      this.send(connection, hasNews ? this.ownUpdate(connection, scene) : shared);
    }
  }

  private ownUpdate(connection: Connection, scene: Scene): Uint8Array {
    const update = updateFor(scene, connection.seat, this.venue.wall);
    const { seat } = connection;
    const actions =
      seat === null ? [] : (this.rehearsalOf(scene)?.actions[seat] ?? scene.match.actions(seat));
    if (!same(actions, connection.actions)) update.actions = connection.actions = actions;
    if (connection.receipt) update.receipt = connection.receipt;
    connection.receipt = undefined;
    return messageFrame("update", update);
  }

  /** Brings some connections' states up to date. It must be given all of the gallery, or none. */
  private patch(connections: Connection[], seats: number): void {
    this.write(connections, (mirror, seat) => this.patchFor(mirror, seat, seats));
  }

  private patchFor(mirror: Mirror, seat: Viewer, seats: number): Uint8Array | undefined {
    const view = this.view(seat === null ? this.watched : this.live, seat, seats);
    return patchFrame(mirror.changes(view));
  }

  private write(
    connections: Connection[],
    frameFor: (mirror: Mirror, seat: Viewer) => Uint8Array | undefined,
  ): void {
    let shared: Uint8Array | undefined | null = null;
    for (const connection of connections) {
      const { mirror, seat } = connection;
      if (!mirror && shared === null) shared = frameFor(this.gallery as Mirror, null);
      const frame = mirror ? frameFor(mirror, seat) : shared;
      if (frame) this.send(connection, frame);
    }
  }

  private rehearsalOf(scene: Scene): Rehearsal | undefined {
    return this.rehearsed?.scene === scene ? this.rehearsed : undefined;
  }

  private view(scene: Scene, viewer: Viewer, seats: number): Fields {
    const rehearsal = this.rehearsalOf(scene);
    const rehearsed = viewer === null ? rehearsal?.publicView : rehearsal?.views[viewer];
    const view = rehearsed ?? scene.match.sentView(viewer);
    if (viewer === null && this.delay) return view;
    // Being connected is not an input, so it can change between steps.
    (view.seats as Fields[]).forEach((player, seat) => {
      player.connected =
        scene.match.position.holders[seat]?.user === null || ((seats >> seat) & 1) === 1;
    });
    this.venue.present(view, viewer);
    return view;
  }

  private send(connection: Connection, frame: Uint8Array): void {
    if (!connection.online) return;
    if (connection.backlog > this.venue.limits.sendQueueBytes) this.venue.overflowed(connection);
    else connection.send(frame);
  }
}

const isSeated = ({ seat }: Connection) => seat !== null;
const isWatching = ({ seat }: Connection) => seat === null;

/** A connection that has lost its seat never gets one back, even if its user sits down again. */
function seatIn(match: Match, { seat, user }: Connection): Viewer {
  return seat === null ? null : match.seatOf(user.id);
}
