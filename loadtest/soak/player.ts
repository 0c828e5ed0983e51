import { setTimeout as sleep } from "node:timers/promises";
import { type Bot, type Chance, isRefusal, type Move, type Offer } from "facedown";
import type { Session } from "facedown/client";
import type { GameRoomClass } from "facedown/server";
import { randomMove, validateMove } from "../../src/engine/offers.ts";

/** A move or an action that a server said it had stored. */
export interface Acknowledged extends Move {
  match: string;
  step: number;
  seat: number;
  type: "move" | "act";
}

/** What all the players of one soak share. */
export interface Run {
  chance: Chance;
  /** Set when the killing is over: no new match begins, and people leave their tables. */
  windingUp: boolean;
  /** Stops everyone at once. */
  signal: AbortSignal;
  /** A player who has made this many moves in a match resigns. */
  mostMoves: number;
  /** A match in which nobody moves for this long is abandoned. */
  idleSeconds: number;
  acknowledge(move: Acknowledged): void;
}

const LONGEST_THOUGHT_MS = 40;
/** A player may have been overtaken by another seat. */
const FAIR_REFUSALS = ["stale-turn", "not-your-turn", "game-over", "not-seated"];

/** The offer of the largest number, if there is one: at a cash table, all in. */
function allIn(offers: Offer[], chance: Chance): Move | undefined {
  for (const offer of offers) {
    for (const [name, choice] of Object.entries(offer.args)) {
      if (choice.kind !== "int") continue;
      const move = randomMove([offer], chance);
      return { ...move, args: { ...move.args, [name]: choice.max } };
    }
  }
  return undefined;
}

/** Plays a seat with the room's own bot, until the match is over or the seat is given up. */
export async function playSeat(run: Run, Room: GameRoomClass, session: Session): Promise<void> {
  const { chance } = run;
  const bot = Object.values(Room.bots)[0] as Bot;
  const cash = Room.game.definition.buyIn !== undefined;
  const stay = cash ? 5 + chance.int(40) : run.mostMoves;

  function action(moves: number): Move | undefined {
    const broke = !session.actions.some(({ name }) => name === "sitOut" || name === "sitIn");
    const wanted = [
      moves >= stay && "resign",
      (moves >= stay || run.windingUp) && cash && "leave",
      "sitIn",
      cash && (broke || chance.int(40) === 0) && "topUp",
    ];
    const [offer] = wanted.flatMap((name) => session.actions.filter((it) => it.name === name));
    return offer && randomMove([offer], chance);
  }

  async function move(seat: number): Promise<Move | undefined> {
    const { turn, state: view, terms } = session;
    if (!turn) return undefined;
    const { offers } = turn;
    const { name, args } =
      (cash && chance.int(10) === 0 && allIn(offers, chance)) ||
      (await bot({ seat, view, offers, rules: terms.rules, history: [] }, chance));
    const filled = validateMove(offers, name, args);
    if (isRefusal(filled)) throw new Error(`A bot of ${session.game} chose ${name}, not on offer`);
    return session.turn?.id === turn.id ? filled : undefined;
  }

  for (let moves = 0; ; ) {
    await sleep(1 + chance.int(LONGEST_THOUGHT_MS), undefined, { signal: run.signal });
    const { seat, id: match } = session;
    if (session.status === "closed") throw new Error(`Match ${match}: ${session.reason}`);
    if (session.status !== "connected") continue;
    if (seat === null || session.state.over) return;
    const acted = action(moves);
    const chosen = acted ?? (await move(seat));
    if (!chosen) continue;
    const type = acted ? "act" : "move";
    const answer = await session[type](chosen.name, chosen.args);
    moves++;
    if (!isRefusal(answer)) run.acknowledge({ match, step: answer.step, seat, type, ...chosen });
    else if (acted ? answer.code === "internal" : !FAIR_REFUSALS.includes(answer.code)) {
      throw new Error(`Match ${match} refused ${chosen.name}: ${answer.message}`);
    }
  }
}
