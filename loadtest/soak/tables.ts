import { setTimeout as sleep } from "node:timers/promises";
import { ErrorCode } from "@colyseus/sdk";
import type { Client, OwnMatch, Session } from "facedown/client";
import type { GameRoomClass } from "facedown/server";
import { failedFor } from "../refusals.ts";
import { playSeat, type Run } from "./player.ts";

/** Short matches with chips at stake, for the games that have these options. */
const WISHES = { stake: 75, points: 1, rounds: 1, maxBuyIn: 400, anteStep: 5 };
const RETRY_MS = 200;

/** Joins as soon as a server answers. Gives nothing if the match is full, over or too dear. */
async function enter(run: Run, join: () => Promise<Session>): Promise<Session | undefined> {
  for (;;) {
    try {
      const session = await join();
      if (run.signal.aborted) session.close();
      return session;
    } catch (error) {
      await sleep(RETRY_MS, undefined, { signal: run.signal });
      const { code } = error as { code?: number };
      if (code !== ErrorCode.APPLICATION_ERROR) continue;
      if (failedFor(error, "not-enough-chips", "match-full", "match-over")) return undefined;
      throw error;
    }
  }
}

async function playAndClose(run: Run, Room: GameRoomClass, session: Session): Promise<void> {
  const close = () => session.close();
  run.signal.addEventListener("abort", close);
  try {
    await playSeat(run, Room, session);
  } finally {
    run.signal.removeEventListener("abort", close);
    close();
  }
}

/** Plays one match. Gives its id if all its seats were filled for good, so that it must end well. */
async function playTable(run: Run, Room: GameRoomClass, users: Client[]) {
  const { spec } = Room.game;
  const { chance, idleSeconds } = run;
  const seats = Math.min(spec.seats.max, spec.seats.min + 1 + chance.int(2));
  // Bots also take the seats that there are too few users for.
  const bots = Math.max(seats > 1 ? chance.int(2) : 0, seats - users.length);
  const rules = Object.fromEntries(
    Object.entries(WISHES).filter(([name]) => name in spec.rules.shape),
  );
  const options = { seats, bots, rules, pace: 0, turnSeconds: 600, idleSeconds };
  const [host, ...guests] = chance.shuffle([...users]).slice(0, seats - bots) as [Client];
  const first = await enter(run, () => host.create(spec, options));
  if (!first) return undefined;
  const sit = (user: Client) => enter(run, () => user.join(spec, first.id));
  const open = spec.joining !== "before-start";

  async function visit(user: Client): Promise<boolean> {
    const session = await sit(user);
    if (session) await playAndClose(run, Room, session);
    return session !== undefined;
  }
  const seated = await Promise.all([
    playAndClose(run, Room, first).then(() => true),
    // At a cash table, each guest comes back for a second sitting.
    ...guests.map(async (user) => (await visit(user)) && (!open || run.windingUp || visit(user))),
  ]);
  return !open && seated.every(Boolean) ? first.id : undefined;
}

/** Plays the matches whose `create` a kill left unanswered. They would wait out a whole turn. */
async function finishStrays(run: Run, rooms: readonly GameRoomClass[], user: Client) {
  for (const { id, game, status, seat } of await user.get<OwnMatch[]>("/me/matches?limit=100")) {
    const Room = rooms.find((each) => each.game.spec.id === game);
    if (!Room || status !== "playing" || seat === null) continue;
    const session = await enter(run, () => user.join(Room.game.spec, id, { rejoin: true }));
    if (session) await playAndClose(run, Room, session);
  }
}

/** Plays match after match of each game. Gives the ids of those that must not be abandoned. */
export async function playTables(
  run: Run,
  rooms: readonly GameRoomClass[],
  users: Client[],
): Promise<string[]> {
  // Several cash tables, so that one user's wallet is drawn on from many rooms at once.
  const tables = rooms.flatMap((Room) => (Room.game.definition.buyIn ? [Room, Room, Room] : Room));
  const played: string[] = [];
  await Promise.all(
    tables.map(async (Room) => {
      while (!run.windingUp) {
        const id = await playTable(run, Room, users);
        if (id) played.push(id);
      }
    }),
  );
  await Promise.all(users.map((user) => finishStrays(run, rooms, user)));
  return played;
}
