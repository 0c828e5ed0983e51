import { moveChips } from "./chips.ts";
import { type Draft, heldSeats, holderAt, playerAt, seatOf, type Table } from "./draft.ts";
import { resign } from "./endings.ts";
import { type Refusal, refuse } from "./refusal.ts";
import { leave } from "./seats.ts";

/** Whether a match waits for its host to start it. */
export const awaitsHost = ({ terms, position }: Table): boolean =>
  terms.start === "host" && !position.started;

/** The host's seat: that of whoever sat down first, or once they have left, the first user's. */
export function hostSeat(table: Table): number | undefined {
  const { maker } = table.position;
  const own = maker === undefined ? null : seatOf(table, maker);
  return own ?? heldSeats(table, ({ user }) => user !== null)[0];
}

/** Says why a seat cannot start a table that waits for its host, if it lacks the right or the players. */
export function checkStart(table: Table, seat: number): Refusal | undefined {
  if (!awaitsHost(table)) return undefined;
  if (hostSeat(table) !== seat) return refuse("unknown-move", "Only the host can start the game.");
  const [needed, seated] = [table.game.spec.seats.min, heldSeats(table).length];
  if (seated >= needed) return undefined;
  const message = `The game needs at least ${needed} players, and the table has ${seated}.`;
  return refuse("unknown-move", message);
}

/** Moves a holder to a free seat, with their chips. Play has not started, so no secret goes along. */
function reseat(draft: Draft, from: number, to: number): void {
  const { holders, state } = draft.position;
  state.seats[to] = { ...playerAt(draft, from), seat: to };
  moveChips(draft, from, to, () => {
    holders[to] = holderAt(draft, from);
    holders[from] = null;
  });
}

/** Lets play start. Where seats are fixed, the free ones go, so that the rules see a full table. */
export function start(draft: Draft): void {
  const { game, position } = draft;
  position.started = true;
  if (game.spec.joining !== "before-start") return;
  const held = heldSeats(draft);
  for (const seat of held.filter((each) => each >= held.length)) {
    reseat(draft, seat, position.holders.indexOf(null));
  }
  position.holders.length = held.length;
  position.state.seats.length = held.length;
}

/** The users for whom a match keeps a seat that they have not taken and still may, by seat. */
export function awaitedUsers({ position }: Table): (string | undefined)[] {
  const { named, holders, state, barred } = position;
  return (named?.only && !state.over ? named.users : []).map((user, seat) =>
    user === null || holders[seat] || barred?.includes(user) ? undefined : user,
  );
}

/** Keeps a user out of a match for good. */
export function bar({ position }: Draft, user: string): void {
  position.barred = [...(position.barred ?? []), user];
  // A seat that was theirs alone stays empty, as nobody else may take it.
  if (!position.named || position.named.only) return;
  const users = position.named.users.map((named) => (named === user ? null : named));
  position.named = { ...position.named, users };
}

/** Takes a seat from its holder for good. Once fixed seats are in play, that is a forfeit. */
export function remove(draft: Draft, seat: number): void {
  const { game, position } = draft;
  const { user, resigned } = holderAt(draft, seat);
  if (user !== null) bar(draft, user);
  if (game.spec.joining !== "before-start" || position.state.round === 0) leave(draft, seat);
  else if (!resigned) resign(draft, seat, "forfeited");
}
