import { setTimeout as sleep } from "node:timers/promises";
import { type Bot, type Chance, type EventOf, isRefusal, randomBot, type Spec } from "facedown";
import type { Done, Session } from "facedown/client";
import type { ObjectSpec } from "facedown/kits/objects";
import type { ObjectRoomClass } from "facedown/kits/objects/server";
import type { GameRoomClass } from "facedown/server";
import type { LoadtestOptions } from "../../src/cli/loadtest.ts";
import { type Move, randomMove } from "../../src/engine/offers.ts";
import type { Refusal } from "../../src/engine/refusal.ts";
import { addLatency } from "./latencies.ts";
import { addError, type Tally } from "./tally.ts";

/** One player's stay in one match. */
export interface Sitting {
  session: Session;
  /** The game's room, if it is at hand. */
  Room: GameRoomClass | undefined;
  options: LoadtestOptions;
  chance: Chance;
  /** Tells the player to stop. */
  signal: AbortSignal;
  tally(): Tally;
}

type Driven = Pick<ObjectRoomClass<ObjectSpec>, "drive">;

/** Another seat, or the clock, may come between an offer and its answer. */
const OVERTAKEN = ["stale-turn", "not-your-turn", "game-over", "not-seated"];

function note(
  { tally, session }: Sitting,
  answer: Done | Refusal,
  ms: number,
  fair: boolean,
): void {
  if (!isRefusal(answer)) {
    tally().moves++;
    addLatency(tally().latencies, ms);
  } else if (!fair) addError(tally(), `${session.game} refused a move: ${answer.message}`);
}

/** Takes the first of some actions that is on offer, if any is. */
async function actOn({ session, chance }: Sitting, ...names: string[]) {
  const [offer] = names.flatMap((name) => session.actions.filter((it) => it.name === name));
  const action = offer && randomMove([offer], chance);
  return action && session.act(action.name, action.args);
}

async function takeTurns(sitting: Sitting): Promise<void> {
  const { session, Room, options, chance, signal } = sitting;
  const bots = Room?.bots ?? {};
  const bot: Bot = bots[options.bot ?? Object.keys(bots)[0] ?? ""] ?? randomBot;
  let history: EventOf<Spec>[] = [];
  let wake = () => {};
  session.on("update", ({ events }) => {
    for (const event of Room?.game.definition.imagine ? events : []) {
      if (event.type === "roundOver") history = [];
      else history.push(event);
    }
    wake();
  });
  session.on("status", () => wake());
  signal.addEventListener("abort", () => wake());

  for (let moves = 0; moves < options.mostMoves && !signal.aborted; ) {
    const { seat, turn, status } = session;
    const live = status === "connected" ? session.room?.state : undefined;
    if (status === "closed" || seat === null || live?.over) return;
    if (live && turn) {
      const thought = performance.now() + (options.think * (50 + chance.int(101))) / 100;
      const { state: view, terms } = session;
      const sight = { seat, view, offers: turn.offers, rules: terms.rules, history };
      const { name, args } = (await bot(sight, chance)) as Move;
      const due = Math.max(thought, performance.now());
      if (options.think > 0) await sleep(due - performance.now(), 0, { signal }).catch(() => {});
      if (signal.aborted || session.turn?.id !== turn.id) continue;
      const answer = await session.move(name, args);
      const overtaken = isRefusal(answer) && OVERTAKEN.includes(answer.code);
      note(sitting, answer, performance.now() - due, overtaken);
      moves++;
    } else if (live?.seats[seat].status === "away") {
      const answer = await actOn(sitting, "sitIn", "topUp");
      if (!answer || isRefusal(answer)) return;
    } else {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
  }
}

/** A game without turns brings its own way to play. */
function driveObjects(sitting: Sitting, Room: Driven): Promise<void> {
  const { session, options, chance, signal } = sitting;
  const enough = new AbortController();
  let moves = 0;
  signal.addEventListener("abort", () => enough.abort());
  return Room.drive(session as unknown as Session<ObjectSpec>, {
    pace: options.think / 1000,
    chance,
    signal: enough.signal,
    onAnswer(_name, answer, ms) {
      // Two hands reach for one thing all the time.
      note(sitting, answer, ms, isRefusal(answer) && answer.code !== "internal");
      if (++moves >= options.mostMoves) enough.abort();
    },
  });
}

/** Cuts the connection at random moments, and counts any other loss of it as an error. */
function dropNowAndThen({ session, options, chance, tally }: Sitting): () => void {
  let planned = false;
  let timer: NodeJS.Timeout | undefined;
  const drop = () => {
    if (session.status === "connected") {
      planned = true;
      tally().drops++;
      void session.room?.leave(false);
    }
    plan();
  };
  const plan = () => {
    const minutes = -Math.log((1 + chance.int(1000)) / 1001) / options.drops;
    timer = setTimeout(drop, Math.min(minutes * 60_000, 2 ** 31 - 1));
  };
  if (options.drops > 0) plan();
  const stopListening = session.on("status", (status) => {
    if (status === "closed") addError(tally(), `The server closed a session: ${session.reason}`);
    else if (status === "reconnecting" && !planned) addError(tally(), "A connection was lost");
    planned = false;
  });
  return () => {
    clearTimeout(timer);
    stopListening();
  };
}

/** Plays a seat until the match is over or the player has had enough. Says whether it is over. */
export async function play(sitting: Sitting): Promise<boolean> {
  const { session, Room, signal } = sitting;
  const stopDropping = dropNowAndThen(sitting);
  try {
    if (signal.aborted) return false;
    if (Room && "drive" in Room) await driveObjects(sitting, Room as Driven);
    else await takeTurns(sitting);
    return session.state.over;
  } finally {
    stopDropping();
  }
}

/** Gives the seat up, if it is still held, and disconnects. */
export async function quit(sitting: Sitting): Promise<void> {
  await actOn(sitting, "leave", "resign");
  sitting.session.close();
}
