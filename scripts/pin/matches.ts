import { setTimeout as sleep } from "node:timers/promises";
import { isRefusal, seededChance } from "facedown";
import type { Client, Session, Summary } from "facedown/client";
import type { GameRoomClass } from "facedown/server";
import { SNAPSHOT_EVERY } from "../../src/replay/timeline.ts";
import { play } from "./players.ts";

interface Plan {
  rules?: object;
  /** How many moves people make. In a match that is to finish, whoever has made them resigns. */
  moves?: number;
  /** The game has no end. Its player leaves, and the table is closed as abandoned. */
  endless?: true;
}

/** Short matches, so that the files stay small. A game that is not named needs nothing special. */
const FINISHED: Record<string, Plan> = {
  "poker-mario-kart": { rules: { chips: 15 } },
  holdem: { moves: 6, endless: true },
  backgammon: { rules: { points: 1, stake: 50 }, moves: 200 },
  arena: { rules: { rounds: 1, stake: 25 } },
  dynasty: { moves: 40 },
  kitchen: { rules: { seconds: 5 } },
  sandbox: { moves: 20, endless: true },
};

const UNFINISHED: Record<string, Plan> = {
  backgammon: { rules: { points: 25, stake: 40 }, moves: SNAPSHOT_EVERY + 5 },
  arena: { rules: { stake: 30 } },
  dealer: { moves: 2 },
  // Any later, both users might be dead, and the bots would finish the match.
  nightfall: { moves: 1 },
  wordshift: { moves: 3 },
  kitchen: { rules: { seconds: 3600 } },
};

const ABANDON_SECONDS = 10;

async function mustAct(session: Session, name: string): Promise<void> {
  const offer = session.actions.find((action) => action.name === name);
  const firsts = Object.entries(offer?.args ?? {}).map(([field, choice]) => [
    field,
    choice.kind === "one" ? choice.of[0] : choice.min,
  ]);
  const answer = await session.act(name, Object.fromEntries(firsts));
  if (isRefusal(answer)) throw new Error(`${session.game}: ${name}: ${answer.message}`);
}

/** Plays a match against the server's bots, if the game has any, until it is over. */
export async function finishedMatch(room: GameRoomClass, client: Client): Promise<string> {
  const { id: game, seats, turnBased } = room.game.spec;
  const { rules, moves = 100, endless } = FINISHED[game] ?? {};
  const session = await client.create(game, {
    rules,
    seats: seats.min,
    bots: turnBased ? seats.min - 1 : 0,
    pace: 0,
    turnSeconds: 0,
    ...(endless && { idleSeconds: ABANDON_SECONDS }),
  });
  await play(room, [session], moves, seededChance(game));
  if (!session.state.over) await mustAct(session, endless ? "leave" : "resign");
  session.close();
  for (let waited = 0; waited < 6 * ABANDON_SECONDS; waited++) {
    const { status } = await client.get<Summary>(`/games/${game}/${session.id}`);
    if (status === "over") return session.id;
    await sleep(1000);
  }
  throw new Error(`The match of ${game} did not end. Give it a plan in ${import.meta.url}.`);
}

/** Begins a match between two users and a bot, as far as it has seats, and leaves a clock running. */
export async function unfinishedMatch(
  room: GameRoomClass,
  host: Client,
  other: Client,
): Promise<string> {
  const { id: game, seats: range, turnBased } = room.game.spec;
  const { rules, moves = 6 } = UNFINISHED[game] ?? {};
  const seats = Math.max(range.min, Math.min(range.max, 3));
  const bots = turnBased ? Math.max(0, seats - 2) : 0;
  const first = await host.create(game, {
    rules,
    seats,
    bots,
    pace: 0,
    turnSeconds: turnBased ? 600 : 0,
  });
  const sessions = seats > 1 ? [first, await other.join(game, first.id)] : [first];
  await play(room, sessions, moves, seededChance(game));
  for (const session of sessions) session.close();
  if (!first.state.over) return first.id;
  throw new Error(`The match of ${game} ended too soon. Give it a plan in ${import.meta.url}.`);
}
