import { deepStrictEqual } from "node:assert";
import { HAND, lay, MOVES } from "./overtake.ts";
import type { Chair, Player } from "./players/player.ts";

/** Two players, who play one match after another. */
export class Table {
  /** The id of the match that they are in. */
  match = "";
  /** How many of its moves have been made. */
  played = 0;
  private readonly players: [Player, Player];
  private readonly failed: (problem: unknown) => void;
  private chairs: Chair[] = [];
  private seen: { played: number; at: number }[] = [];
  private wake = () => {};

  constructor(players: [Player, Player], failed: (problem: unknown) => void) {
    this.players = players;
    this.failed = failed;
  }

  /** Leaves the last match, and sits down at a new one. */
  async open(): Promise<void> {
    this.leave();
    this.played = 0;
    this.seen = this.players.map(() => ({ played: -1, at: 0 }));
    for (const [seat, player] of this.players.entries()) {
      const { seen, failed } = this;
      const saw = (played: number) => {
        if (played !== seen[seat]?.played) seen[seat] = { played, at: performance.now() };
        this.wake();
      };
      const chair = await player.sit({ saw, failed }, seat === 0 ? undefined : this.match);
      this.match = chair.match;
      this.chairs.push(chair);
    }
    await this.bothSee();
  }

  /** Makes a move. Resolves once both see it, to the milliseconds that the opponent waited. */
  async move(): Promise<number> {
    const seat = this.played % 2;
    const sent = performance.now();
    this.chairs[seat]?.lay(this.played++ % HAND);
    await this.bothSee();
    return (this.seen[1 - seat]?.at ?? Number.NaN) - sent;
  }

  /** Makes a move, and replaces the match if that ended it. */
  async playOn(): Promise<number> {
    const waited = await this.move();
    if (this.played === MOVES) await this.open();
    return waited;
  }

  /** Makes a move, and throws unless the server kept the rules and hid the other hand. */
  async checkedMove(): Promise<void> {
    const [seat, place] = [this.played % 2, this.played % HAND];
    const before = structuredClone(this.chairs[seat]?.view?.());
    await this.move();
    if (!before) return;
    const mover = { hand: [], score: 0, ...before.seats[seat] };
    lay(before, mover, place, []);
    for (const [viewer, chair] of this.chairs.entries()) {
      const { top, seats = [] } = chair.view?.() ?? {};
      deepStrictEqual(
        { top, score: seats[seat]?.score, hands: seats.map(({ hand }) => hand?.length ?? 0) },
        { top: before.top, score: mover.score, hands: viewer === 0 ? [HAND, 0] : [0, HAND] },
      );
    }
  }

  leave(): void {
    for (const chair of this.chairs.splice(0)) chair.leave();
  }

  private bothSee(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = () => this.seen.every(({ played }) => played === this.played) && resolve();
      this.wake();
    });
  }
}
