import { args, type EventOf, spec } from "facedown";
import type { Client } from "facedown/client";
import { kuhnPoker } from "../../../examples/kuhn-poker.ts";
import { Board, ticTacToe } from "../../../examples/tic-tac-toe.ts";

export async function moves(client: Client) {
  const session = await client.create(ticTacToe);
  await session.move("mark", { cell: 4 });
  await session.act("resign");
  // @ts-expect-error: no such move
  await session.move("cross", { cell: 4 });
  // @ts-expect-error: no such argument
  await session.move("mark", { square: 4 });
  // @ts-expect-error: an argument of the wrong type
  await session.move("mark", { cell: "4" });
  // @ts-expect-error: an argument is missing
  await session.move("mark");
  // @ts-expect-error: no such action
  await session.act("forfeit");
}

export async function stateAndEvents(client: Client) {
  const session = await client.joinOrCreate(kuhnPoker);
  session.on("update", ({ events: [event] }) => {
    if (event?.type === "shown") return event.cards.length;
    // @ts-expect-error: no such event
    if (event?.type === "showed") return 0;
    // @ts-expect-error: not a field of this event
    return event?.type === "gameOver" ? event.cards : 0;
  });
  const betting = session.state.phase === "betting";
  // @ts-expect-error: no such phase
  return betting || session.state.phase === "bidding";
}

const ownWarning = spec({
  id: "own",
  state: Board,
  seats: 2,
  phases: ["play"],
  moves: {},
  events: { warned: args<{ level: number }>() },
});

export function replacedEvent(event: EventOf<typeof ownWarning>) {
  if (event.type === "forfeited") return event.seat;
  if (event.type !== "warned") return 0;
  // @ts-expect-error: the game's own event has no seat
  return event.seat;
}

export const levelOf = (event: EventOf<typeof ownWarning>) =>
  event.type === "warned" && event.level;
