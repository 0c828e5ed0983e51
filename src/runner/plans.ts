import { randomInt } from "node:crypto";
import { z } from "zod";
import { because } from "../engine/causes.ts";
import type { ScheduledInput } from "../engine/due.ts";
import type { Input } from "../engine/input.ts";
import { GAME_OVER, NOT_SEATED } from "../engine/inputs.ts";
import type { Match } from "../engine/match.ts";
import { ownListsShifted } from "../engine/meaning.ts";
import { type Move, validateMove } from "../engine/offers.ts";
import { isRefusal, quote, type Refusal, refuse } from "../engine/refusal.ts";
import type { Plan } from "../protocol/messages.ts";
import { objectIfEmpty, same } from "../state/plain.ts";
import type { Runner } from "./runner.ts";

const MAX_MOVES = 8;
const USUAL_SECONDS = [1, 4] as const;

const value = z.union([z.number(), z.string(), z.boolean()]);
/** The arguments of a move or an action, by name. */
export const argsSchema = z.record(
  z.string(),
  z.union([value, z.array(value), z.record(z.string(), z.number())]),
);

/** The request `plan`. With no moves, it drops the plan that stands. */
export const planSchema = z.strictObject({
  moves: z
    .array(
      z.strictObject({
        name: z.string(),
        args: z.preprocess(objectIfEmpty, argsSchema).default({}),
      }),
    )
    .max(MAX_MOVES),
  repeat: z.boolean().optional(),
});

interface Stored extends Plan {
  user: string;
  /** Once it has been used: the names of the moves that were on offer then. */
  offered?: string[];
  /** When it was set, by the match's time. */
  since: number;
  /** From 0 to 1: how long its next move waits. It is stored, so that a load does not put that off. */
  wait: number;
}

const randomShare = () => randomInt(1001) / 1000;

/** Every seat's plan. A change makes a new list. */
export type AllPlans = readonly Stored[];

const offeredTo = (match: Match, seat: number) => [
  ...new Set(match.turn(seat)?.offers.map(({ name }) => name)),
];

/** The move that a plan makes in its seat's open turn, if it makes one. */
function moveOf({ user, moves, offered }: Stored, match: Match): Move | undefined {
  const seat = match.seatOf(user) ?? -1;
  const offers = match.turn(seat)?.offers ?? [];
  if (offered && !same(offered, offeredTo(match, seat))) return undefined;
  const filled = moves.map(({ name, args }) => validateMove(offers, name, args));
  return filled.find((move): move is Move => !isRefusal(move));
}

/** When a plan moves. A move that came at once would show that it was planned, so it waits a little. */
function timeOf({ since, wait }: Stored, match: Match, seat: number): number {
  const start = Math.max(since, match.time);
  const [least, most] = match.game.definition.planSeconds ?? USUAL_SECONDS;
  const ms = (least + (most - least) * wait) * 1000 * match.terms.pace;
  const left = (match.turn(seat)?.deadline ?? Number.POSITIVE_INFINITY) - start;
  return Math.floor(start + Math.min(ms, left / 2));
}

/** Whether a seat owes a move, and its plan has none. */
function hasFailed(plan: Stored, match: Match): boolean {
  const turn = match.turn(match.seatOf(plan.user) ?? -1);
  return turn !== null && !turn.optional && !moveOf(plan, match);
}

/**
 * The moves that players have set in advance. They are stored beside the match and are not steps, so
 * nobody else can tell that one exists. When its time comes, it is made as any other move.
 */
export class Plans {
  all: AllPlans;
  /** The inputs that plans have made. */
  private readonly made = new WeakSet<Input>();

  constructor(
    private readonly runner: Runner,
    stored: string | null,
  ) {
    this.all = stored ? JSON.parse(stored) : [];
  }

  /** The column that stores some plans. */
  static column(all: AllPlans): { plans: string | null } {
    return { plans: all.length > 0 ? JSON.stringify(all) : null };
  }

  /** Whether a seat has a plan among some that will answer its open turn. */
  static willMove(all: AllPlans, match: Match, seat: number): boolean {
    return all.some((plan) => match.seatOf(plan.user) === seat && moveOf(plan, match));
  }

  /** A seat's plan, as its holder gave it. */
  of(seat: number): Plan | undefined {
    const plan = this.all.find(({ user }) => this.runner.match.seatOf(user) === seat);
    return plan && { moves: plan.moves, ...(plan.repeat && { repeat: true }) };
  }

  /** Stores a user's plan, in place of their last. */
  set(user: string, request: unknown): Promise<Refusal | undefined> {
    return this.runner.amend((match) => {
      const read = this.read(match, user, request);
      if (isRefusal(read)) return read;
      const others = this.all.filter((plan) => plan.user !== user);
      const all = read.moves.length > 0 ? [...others, read] : others;
      return { change: Plans.column(all), stored: () => Object.assign(this, { all }) };
    });
  }

  /** The plans that still stand after a step. It is the same list if none has changed. */
  after(before: Match, match: Match, input: Input): AllPlans {
    if (this.all.length === 0) return this.all;
    const kept = this.all.flatMap((plan): Stored | [] => {
      const seat = match.seatOf(plan.user);
      if (seat === null || match.state.over || match.state.round !== before.state.round) return [];
      const named = plan.moves.some(({ args }) => Object.keys(args).length > 0);
      if (named && ownListsShifted(match, before.position, seat)) return [];
      const answered = (input.type === "move" || input.type === "timeout") && input.seat === seat;
      if (answered && !(plan.repeat && this.made.has(input))) return [];
      const next = answered
        ? { ...plan, offered: offeredTo(before, seat), wait: randomShare() }
        : plan;
      return hasFailed(next, match) ? [] : next;
    });
    return same(kept, this.all) ? this.all : kept;
  }

  /** The planned moves that can be made now, each with its time. */
  due(): ScheduledInput[] {
    const { match } = this.runner;
    return this.all.flatMap((plan) => {
      const seat = match.seatOf(plan.user) ?? -1;
      const move = moveOf(plan, match);
      if (!move || match.isPlayedByBot(seat)) return [];
      const input: Input = { type: "move", seat, ...move };
      this.made.add(input);
      return { time: timeOf(plan, match, seat), input };
    });
  }

  private read(match: Match, user: string, request: unknown): Stored | Refusal {
    if (match.seatOf(user) === null) return NOT_SEATED;
    if (match.state.over) return GAME_OVER;
    if (match.state.round === 0) return because("not-started");
    const { data, error } = planSchema.safeParse(request);
    if (error) {
      const form = `{ moves: [{ name, args }], repeat }, with up to ${MAX_MOVES} moves`;
      return refuse("bad-args", `Send ${form}.`);
    }
    const unknown = data.moves.find(({ name }) => !match.game.spec.moves.includes(name));
    if (unknown) return refuse("unknown-move", `The game has no move ${quote(unknown.name)}.`);
    const plan = { ...data, user, since: this.runner.now(), wait: randomShare() };
    return data.moves.length > 0 && hasFailed(plan, match) ? because("position-changed") : plan;
  }
}
