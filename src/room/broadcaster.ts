import { messageFrame, patchFrame, stateFrame } from "../colyseus/frames.ts";
import type { Rematch } from "../protocol/messages.ts";
import type { Revision } from "../replay/steps.ts";
import type { Runner, RunnerEvent } from "../runner/runner.ts";
import { markConnected, updateFor, Views } from "../runner/views.ts";
import type { Viewer } from "../state/classes.ts";
import { Mirror } from "../state/mirror.ts";
import { type Fields, same } from "../state/plain.ts";
import type { MatchConnection } from "./connections.ts";

/** Adds to a viewer's state what is shown but not stored. It is the author's code. */
type Present = (view: Fields, viewer: Viewer) => void;

const seatOf = ({ attachment }: MatchConnection) => attachment.seat;

/** Sends each connection of a room what its seat may see, or with no seat what anyone may. */
export class Broadcaster {
  private readonly delayed: boolean;
  /** One mirror serves all who joined as spectators, so that their patch is encoded once. */
  private sharedMirror: Mirror | undefined = undefined;
  /** A bit for each seat that is shown as connected. */
  private connectedSeats = 0;

  constructor(
    private readonly runner: Runner,
    private readonly connections: ReadonlyMap<string, MatchConnection>,
    private readonly present: Present,
  ) {
    this.delayed = runner.heading.hosting.spectatorDelay > 0;
  }

  /** Sends what an event of the runner has changed. */
  hear(event: RunnerEvent): void {
    const { state, presence, chat } = this.runner;
    if (event.type === "delayed-step") this.sendToSpectators();
    if (event.type === "rematch") this.tellRematch(event.offer);
    if (event.type === "chat") {
      const hears = ({ attachment }: MatchConnection) =>
        (!event.delayed || attachment.seat === null) && chat.reaches(event.said, attachment);
      this.tell("chat", event.said.line, hears);
    }
    if (event.type !== "step" && event.type !== "presence") return;
    const before = this.connectedSeats;
    this.connectedSeats = presence.connectedSeats();
    if (event.type === "step") this.sendStep(event.views);
    else if (this.connectedSeats !== before && state !== "closed") this.refresh();
  }

  /** Gives a client that has joined or reconnected the whole state, an update, and what it has missed. */
  greet(connection: MatchConnection, sat = false): void {
    const { token } = connection;
    const seat = seatOf(connection);
    const revision = this.revisionFor(seat);
    const { match } = revision;
    const { shape } = match.game.spec;
    if (seat !== null) connection.mirror ??= new Mirror(shape);
    if (!connection.mirror) {
      // Writing the whole state brings the shared mirror up to date. Those who share it would then
      // never get the changes that are pending, so they are patched first.
      this.sharedMirror ??= new Mirror(shape);
      this.patch(this.open((other) => !other.mirror && other !== connection));
    }
    const mirror = connection.mirror ?? (this.sharedMirror as Mirror);
    connection.fullState = this.encode(mirror, seat, (view) => stateFrame(mirror.full(view)));
    connection.seated = seat !== null;
    connection.actions = seat === null ? [] : match.actions(seat);
    // Someone who has just sat down gets the events of that step. Anyone else missed the step.
    const update = updateFor(sat ? revision : { match, at: revision.at }, seat, this.runner);
    Object.assign(update, { actions: connection.actions, terms: match.terms }, token && { token });
    update.now = this.runner.wall(this.runner.now());
    connection.send(messageFrame("update", update));
    const { chat, rematch } = this.runner;
    for (const line of chat.history(connection.attachment)) {
      connection.send(messageFrame("chat", line));
    }
    if (rematch.standing) this.tellRematch(rematch.standing, connection);
  }

  /** Sends what has changed without a step, such as who is connected. */
  refresh(): void {
    this.patch(this.open());
  }

  /** Sends new values for a few fields of the live views, without computing the views. */
  amend(part: Fields): void {
    const live = this.open((connection) => seatOf(connection) !== null || !this.delayed);
    this.sendEach(live, (mirror) => patchFrame(mirror.amend(part)));
  }

  /** A private match's id is its invitation, so spectators are not told. Nor is the one who asks. */
  private tellRematch(offer: Rematch | undefined, only?: MatchConnection): void {
    const isOtherPlayer = (connection: MatchConnection) =>
      (only ?? connection) === connection && ![null, offer?.seat].includes(seatOf(connection));
    this.tell(offer ? "rematch" : "rematchWithdrawn", offer ?? {}, isOtherPlayer);
  }

  /** Sends one message to some connections. */
  private tell(
    type: string,
    message: unknown,
    only: (connection: MatchConnection) => boolean,
  ): void {
    const frame = messageFrame(type, message);
    for (const connection of this.open(only)) connection.send(frame);
  }

  private open(only?: (connection: MatchConnection) => boolean): MatchConnection[] {
    const found: MatchConnection[] = [];
    for (const connection of this.connections.values()) {
      if (connection.open && (!only || only(connection))) found.push(connection);
    }
    return found;
  }

  private revisionFor(viewer: Viewer): Revision {
    return viewer === null ? this.runner.watched : this.runner.current;
  }

  /** Sends each player a patch and then an update. Spectators get theirs now, or after the delay. */
  private sendStep(views: Views): void {
    const { current, watched } = this.runner;
    const players = this.open(({ seated }) => seated);
    // Whoever is to move is sent the step first, since the match waits for them.
    const first = players.findIndex((it) => current.match.position.holders[seatOf(it) ?? -1]?.turn);
    if (first > 0) players.unshift(players.splice(first, 1)[0] as MatchConnection);
    for (const connection of players) {
      const { user, seat } = connection.attachment;
      connection.seated = seat !== null;
      connection.receipt = current.receipts?.[user.id];
      if (seat === null && !this.delayed) continue;
      this.patch([connection], views);
      // Someone who has just left a delayed match goes back to where its spectators are.
      const seen = seat === null ? { match: watched.match, at: watched.at } : current;
      connection.send(this.ownUpdate(connection, seen, views));
    }
    if (!this.delayed) this.sendToSpectators(views);
  }

  private sendToSpectators(views = new Views(this.runner.watched.match)): void {
    const spectators = this.open((connection) => seatOf(connection) === null);
    if (spectators.length === 0) return;
    const { watched } = this.runner;
    this.patch(spectators, views);
    const shared = messageFrame("update", updateFor(watched, null, this.runner));
    for (const connection of spectators) {
      // Someone who has just left their seat still has to be told of their actions and receipt.
      const hasNews = connection.actions.length > 0 || connection.receipt;
      connection.send(hasNews ? this.ownUpdate(connection, watched, views) : shared);
    }
  }

  private ownUpdate(connection: MatchConnection, revision: Revision, views: Views): Uint8Array {
    const seat = seatOf(connection);
    const update = updateFor(revision, seat, this.runner);
    const actions = views.actions(seat);
    if (!same(actions, connection.actions)) update.actions = connection.actions = actions;
    if (connection.receipt) update.receipt = connection.receipt;
    connection.receipt = undefined;
    return messageFrame("update", update);
  }

  /** Brings some connections' states up to date. Give it all who share a mirror, or none of them. */
  private patch(connections: MatchConnection[], views?: Views): void {
    this.sendEach(connections, (mirror, seat) =>
      this.encode(mirror, seat, (view) => patchFrame(mirror.changes(view)), views),
    );
  }

  private sendEach(
    connections: MatchConnection[],
    frameFor: (mirror: Mirror, seat: Viewer) => Uint8Array | undefined,
  ): void {
    let shared: Uint8Array | undefined | null = null;
    for (const connection of connections) {
      const { mirror } = connection;
      if (!mirror && shared === null) shared = frameFor(this.sharedMirror as Mirror, null);
      const frame = mirror ? frameFor(mirror, seatOf(connection)) : shared;
      if (frame) connection.send(frame);
    }
  }

  /** A viewer's state as a frame. If `present` fails, the frame is the whole state without it. */
  private encode<Frame>(
    mirror: Mirror,
    viewer: Viewer,
    write: (view: Fields) => Frame,
    views?: Views,
  ): Frame | Uint8Array {
    const view = this.viewOf(viewer, views);
    try {
      if (viewer !== null || !this.delayed) this.present(view, viewer);
      return write(view);
    } catch (fault) {
      this.runner.services.log.error({ fault, match: this.runner.id }, "`present` failed");
      return stateFrame(mirror.full(this.viewOf(viewer)));
    }
  }

  private viewOf(viewer: Viewer, views?: Views): Fields {
    const { match } = this.revisionFor(viewer);
    const view = views?.match === match ? views.take(viewer) : match.sentView(viewer);
    if (viewer !== null || !this.delayed) markConnected(view, match, this.connectedSeats);
    return view;
  }
}
