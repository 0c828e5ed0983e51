import { buyInRange, isBroke, topUp } from "./chips.ts";
import { contextOf } from "./context.ts";
import { type Draft, heldSeats, holderAt, playerAt } from "./draft.ts";
import { awaitsHost } from "./host.ts";
import { dealIn, vacate } from "./seats.ts";
import { setStatus } from "./status.ts";

/** Applies requests to leave or sit out. A broke user sits out, and a broke bot buys in again. */
function updateSeatsBetweenRounds(draft: Draft): void {
  for (const seat of heldSeats(draft)) {
    const holder = holderAt(draft, seat);
    const asked = holder.afterRound;
    holder.afterRound = null;
    if (asked === "leave") {
      vacate(draft, seat);
    } else if (holder.user === null) {
      if (isBroke(draft, seat)) topUp(draft, seat, buyInRange(draft)?.default ?? 0);
      setStatus(draft, seat, "waiting");
    } else if (asked === "sitOut" || isBroke(draft, seat)) {
      setStatus(draft, seat, "away");
    }
  }
}

/** The seats that would play the next round, or undefined if it cannot begin yet. */
function readySeats(draft: Draft): number[] | undefined {
  const { game, position } = draft;
  if (position.botsOwed > 0 || awaitsHost(draft)) return undefined;
  const held = heldSeats(draft);
  const full = held.length === position.holders.length;
  if (game.spec.joining === "before-start") return full ? held : undefined;
  const ready = held.filter((seat) => playerAt(draft, seat).status !== "away");
  const users = heldSeats(draft, (holder) => holder.user !== null);
  // Once a user has sat at a table, its bots do not play a round without one.
  const hasHadUsers = users.length > 0 || position.departed.some(({ user }) => user !== null);
  const onlyBots = hasHadUsers && !users.some((seat) => ready.includes(seat));
  return ready.length >= game.spec.seats.min && !onlyBots ? ready : undefined;
}

/** Begins the next round if enough seats are ready. Returns whether it did. */
export function beginRound(draft: Draft): boolean {
  const { game, position } = draft;
  if (game.spec.joining === "between-rounds") updateSeatsBetweenRounds(draft);
  const ready = readySeats(draft);
  if (!ready) return false;
  for (const seat of ready) if (!holderAt(draft, seat).inRound) dealIn(draft, seat);
  const { active } = position.state;
  position.state.active = ready.find((seat) => seat >= active) ?? ready[0] ?? active;
  position.version = position.nextVersion;
  position.roundOpen = true;
  position.history = [];
  draft.roundBegunAt = draft.events.length;
  if (++position.state.round === 1) {
    // Pass every ready seat: before `setup` deals lives or cards, all may count as eliminated.
    const players = ready.map((seat) => playerAt(draft, seat));
    game.definition.setup?.({ ...contextOf(draft), players });
  }
  return true;
}
