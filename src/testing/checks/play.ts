import { type Bot, randomBot } from "../../bots/bot.ts";
import type { Chance } from "../../engine/chance.ts";
import { skipTurn } from "../../engine/deadlines.ts";
import { awaitsHost } from "../../engine/host.ts";
import type { Input } from "../../engine/input.ts";
import { type Move, randomMove } from "../../engine/offers.ts";
import { resolveTerms } from "../../engine/terms.ts";
import { show, thrown } from "./difference.ts";
import type { Subject } from "./options.ts";
import type { Finding } from "./report.ts";
import { setupFor } from "./setups.ts";
import {
  interruption,
  newcomer,
  people,
  returnToPlay,
  someAction,
  towardsStart,
} from "./side-inputs.ts";
import { Trace } from "./trace.ts";

/** The ways to play a match. Restless play adds actions, time-outs, and people coming and going. */
export const STYLES = ["random", "restless", "bots", "time-outs"] as const;
type Style = (typeof STYLES)[number];

/** After this many steps the game's bot takes over, as random play does not solve a puzzle. */
const MAX_RANDOM_STEPS = 200;
/** How many inputs are tried in a real-time match, which may have no end of its own. */
const MAX_REAL_TIME_INPUTS = 150;
/** Bots after the first may search, which is slow, so each makes only a few moves of a match. */
const MAX_MOVES_OF_OTHER_BOTS = 2;

/** Makes up the inputs of one match. */
class Driver {
  readonly trace: Trace;
  private readonly subject: Subject;
  readonly style: Style;
  private readonly chance: Chance;
  private readonly otherBots: Bot[];
  private readonly players: number;
  private time = 0;
  private connected = 2 ** 30 - 1;

  constructor(subject: Subject, seed: number) {
    const { game, bots = {}, setups } = subject;
    const index = seed - 1;
    // Whenever setups and styles would repeat together, a style is skipped, so that all pairs occur.
    const cycle = [1, 2, 4].map((times) => times * setups.length).find((size) => size % 4 === 0);
    const turn = index + Math.floor(index / (cycle as number));
    const setup = setupFor(subject, seed);
    this.subject = subject;
    this.style = STYLES[turn % STYLES.length] as Style;
    const seated = this.style === "bots" && game.spec.turnBased ? setup.seats - 1 : 0;
    this.players = setup.seats;
    const { joining, seats, actions } = game.spec;
    const canShrink = joining === "before-start" && setup.seats < seats.max;
    // A game's own action of either name takes the place of the host's.
    const canHost = !actions.includes("start") && !actions.includes("remove");
    const hosted = this.style === "restless" && canShrink && canHost;
    const table = hosted ? { seats: seats.max, start: "host" } : { bots: seated };
    const terms = resolveTerms(game, { ...setup, ...table, turnSeconds: 30 });
    this.trace = new Trace(game, { seed, terms, version: game.version });
    this.chance = this.trace.chance("play");
    const others = Object.values(bots).slice(1);
    this.otherBots = others.flatMap((bot) => Array<Bot>(MAX_MOVES_OF_OTHER_BOTS).fill(bot));
  }

  /** Plays to the end of the match, or until it has had some number of steps. */
  async play(stopAfter = Infinity): Promise<Trace> {
    try {
      await this.playOn(stopAfter);
    } catch (error) {
      this.fail("runs", `The game threw: ${thrown(error)}`);
    }
    return this.trace;
  }

  private async playOn(stopAfter: number): Promise<void> {
    const { trace, subject, chance } = this;
    const { rounds = 5, maxSteps = 10_000 } = subject;
    const { joining, turnBased } = subject.game.spec;
    for (let tries = 0, ended = 0; !trace.match.state.over && !trace.fault; tries++) {
      if (trace.frames.length >= stopAfter) return;
      if (tries >= maxSteps) {
        const { phase } = trace.match.state;
        const message =
          `The match has not ended after ${maxSteps} steps of ${this.style} play, and is in ` +
          `"${phase}". Is an endPhase() or end() missing? If the game is just long, raise maxSteps`;
        return this.fail("ends", message);
      }
      const enough = turnBased
        ? joining !== "before-start" && ended >= rounds
        : tries >= MAX_REAL_TIME_INPUTS;
      this.time += chance.int(turnBased ? 2000 : 400);
      if (this.style === "restless" && chance.int(20) === 0) {
        this.connected ^= 1 << chance.int(trace.origin.terms.seats);
      }
      const input = (!enough && (await this.next())) || { type: "abandon" as const };
      const refusal = trace.add({ input, time: this.time, connected: this.connected });
      if (refusal && input.type !== "command") {
        const check = input.type === "move" ? "bots" : "offers";
        return this.fail(check, `${show(input)} was refused: ${refusal.message}`);
      }
      if (!refusal && trace.frames.at(-1)?.step.roundOver) ended++;
    }
  }

  private fail(check: Finding["check"], message: string): void {
    this.trace.fault ??= { check, message, step: this.trace.entries.length };
  }

  private async next(): Promise<Input | undefined> {
    const { chance, style, trace } = this;
    const { match } = trace;
    const due = match.due.find(({ input }) => input.type !== "abandon");
    if (due && due.time <= this.time) return due.input;
    if (awaitsHost(match)) return towardsStart(match, this.players, chance);
    const { step } = match.state;
    const idle = match.position.stage === "idle";
    const { actions } = match.game.spec;
    const sideInput =
      (style === "restless" && step < 2 * MAX_RANDOM_STEPS
        ? interruption(match, chance)
        : undefined) ??
      (idle || style !== "restless" ? newcomer(match, chance) : undefined) ??
      (idle ? returnToPlay(match, chance) : undefined) ??
      (style === "random" && actions.length > 0 && step < MAX_RANDOM_STEPS && chance.int(10) === 0
        ? someAction(match, chance, ({ name }) => name !== "resign" && actions.includes(name))
        : undefined);
    if (sideInput) return sideInput;
    if (match.waiting.length > 0) {
      const sends = this.subject.commands && style === "random" && chance.int(5) === 0;
      return (sends && this.command()) || this.move(chance.pick(match.waiting));
    }
    const command = style === "time-outs" && due ? undefined : this.command();
    if (command || !due) return command;
    this.time = due.time;
    return due.input;
  }

  private command(): Input | undefined {
    const { match } = this.trace;
    const seats = people(match);
    for (let tries = 0; tries < 10 && seats.length > 0; tries++) {
      const seat = this.chance.pick(seats);
      const command = this.subject.commands?.(match.sight(seat), this.chance);
      if (command) return { type: "command", seat, ...command };
    }
    return undefined;
  }

  private async move(seat: number): Promise<Input | undefined> {
    const { chance, style, subject } = this;
    const { match } = this.trace;
    const early = match.state.step < MAX_RANDOM_STEPS;
    const byBot = match.isPlayedByBot(seat);
    // A server hands a seat to a bot after two time-outs. Here they go on, to test the `timeout` hooks.
    if (style === "time-outs" && (early || !byBot)) {
      this.time = Math.max(this.time, match.turn(seat)?.deadline ?? 0);
      return skipTurn(match, seat);
    }
    const mover = { type: "move", seat, ...(byBot ? { bot: true as const } : {}) } as const;
    if (early && style !== "bots") {
      return { ...mover, ...randomMove(match.turn(seat)?.offers ?? [], chance) };
    }
    const other = style === "bots" && chance.int(3) === 0 ? this.otherBots.pop() : undefined;
    const bot = other ?? Object.values(subject.bots ?? {})[0] ?? randomBot;
    const sight = match.sight(seat);
    try {
      // The bot gets its own chance, because a search that is limited by time draws a varying amount.
      const { name, args } = await bot(sight, this.trace.chance(`bot ${match.state.step}`));
      return { ...mover, name, args: (args ?? {}) as Move["args"] };
    } catch (error) {
      this.fail("bots", `A bot threw at seat ${seat}: ${thrown(error)}`);
      return undefined;
    }
  }
}

/** Plays the match that a seed stands for. The seed picks the variant, seats and style of play. */
export function play(subject: Subject, seed: number): Promise<Trace> {
  return new Driver(subject, seed).play();
}

/** As much of a seed's match as can be played without a bot, which might be slow. */
export async function preview(subject: Subject, seed: number): Promise<Trace | undefined> {
  const driver = new Driver(subject, seed);
  return driver.style === "bots" ? undefined : driver.play(MAX_RANDOM_STEPS);
}
