import { type Bot, randomBot } from "../../bots/bot.ts";
import type { Chance } from "../../engine/chance.ts";
import type { Input } from "../../engine/input.ts";
import { type Move, randomMove } from "../../engine/offers.ts";
import { agreeTerms } from "../../engine/terms.ts";
import { comeback, disturbance, newcomer, people, someAction } from "./crowd.ts";
import { show, thrown } from "./difference.ts";
import type { Subject } from "./options.ts";
import type { Finding } from "./report.ts";
import { Trace } from "./trace.ts";

const STYLES = ["random", "restless", "bots", "time-outs"] as const;
type Style = (typeof STYLES)[number];

/** After this many steps the game's bot takes over, as random play does not solve a puzzle. */
const PATIENCE = 200;
const REAL_TIME_TRIES = 150;
/** Bots after the first may search, which is slow, so each makes only a few moves of a match. */
const MOVES_OF_OTHER_BOTS = 2;

function setupsOf({ game, variants = [{}] }: Subject) {
  const { min, max } = game.spec.seats;
  const counts = Array.from({ length: max - min + 1 }, (_, more) => min + more);
  return variants.flatMap(({ rules, seats }) =>
    (seats === undefined ? counts : [seats]).map((count) => ({ rules, seats: count })),
  );
}

/** How many matches it takes to play every variant, seat count and style of play. */
export const leastMatches = (subject: Subject) => Math.max(setupsOf(subject).length, STYLES.length);

/** Makes up the inputs of one match. */
class Driver {
  readonly trace: Trace;
  private readonly subject: Subject;
  private readonly style: Style;
  private readonly chance: Chance;
  private readonly guests: Bot[];
  private time = 0;
  private connected = 2 ** 30 - 1;

  constructor(subject: Subject, seed: number) {
    const { game, bots = {} } = subject;
    const setups = setupsOf(subject);
    const index = seed - 1;
    // The styles slip by one now and then, so that every setup meets every style.
    const cycle = [1, 2, 4].map((times) => times * setups.length).find((size) => size % 4 === 0);
    const turn = index + Math.floor(index / (cycle as number));
    const setup = setups[index % setups.length] as (typeof setups)[number];
    this.subject = subject;
    this.style = STYLES[turn % STYLES.length] as Style;
    const seated = this.style === "bots" && game.spec.turnBased ? setup.seats - 1 : 0;
    const terms = agreeTerms(game, { ...setup, bots: seated, turnSeconds: 30 });
    this.trace = new Trace(game, { seed, terms, version: game.version });
    this.chance = this.trace.chance("play");
    const others = Object.values(bots).slice(1);
    this.guests = others.flatMap((bot) => Array<Bot>(MOVES_OF_OTHER_BOTS).fill(bot));
  }

  async play(): Promise<void> {
    const { trace, subject, chance } = this;
    const { rounds = 5, maxSteps = 10_000 } = subject;
    const { joining, turnBased } = subject.game.spec;
    for (let tries = 0, ended = 0; !trace.match.state.over && !trace.fault; tries++) {
      if (tries >= maxSteps) {
        const { phase } = trace.match.state;
        const message =
          `The match has not ended after ${maxSteps} steps of ${this.style} play, and is in ` +
          `"${phase}". Is an endPhase() or end() missing? If the game is just long, raise maxSteps`;
        return this.fail("ends", message);
      }
      const enough = turnBased
        ? joining !== "before-start" && ended >= rounds
        : tries >= REAL_TIME_TRIES;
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

  fail(check: Finding["check"], message: string): void {
    this.trace.fault ??= { check, message, step: this.trace.entries.length };
  }

  private async next(): Promise<Input | undefined> {
    const { chance, style, trace } = this;
    const { match } = trace;
    const due = match.due.find(({ input }) => input.type !== "abandon");
    if (due && due.time <= this.time) return due.input;
    const { step } = match.state;
    const idle = match.position.stage === "idle";
    const { actions } = match.game.spec;
    const aside =
      (style === "restless" && step < 2 * PATIENCE ? disturbance(match, chance) : undefined) ??
      (idle || style !== "restless" ? newcomer(match, chance) : undefined) ??
      (idle ? comeback(match, chance) : undefined) ??
      (style === "random" && actions.length > 0 && step < PATIENCE && chance.int(10) === 0
        ? someAction(match, chance, ({ name }) => name !== "resign" && actions.includes(name))
        : undefined);
    if (aside) return aside;
    if (match.waiting.length > 0) return this.move(chance.pick(match.waiting));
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
    const patient = match.state.step < PATIENCE;
    const byBot = match.isPlayedByBot(seat);
    // A server lets a bot stand in at the second miss. The rules' own defaults are tried for longer.
    if (style === "time-outs" && (patient || !byBot)) {
      this.time = Math.max(this.time, match.turn(seat)?.deadline ?? 0);
      return { type: "timeout", seat };
    }
    const mover = { type: "move", seat, ...(byBot ? { bot: true as const } : {}) } as const;
    if (patient && style !== "bots") {
      return { ...mover, ...randomMove(match.turn(seat)?.offers ?? [], chance) };
    }
    const guest = style === "bots" && chance.int(3) === 0 ? this.guests.pop() : undefined;
    const bot = guest ?? Object.values(subject.bots ?? {})[0] ?? randomBot;
    const sight = match.sight(seat);
    try {
      // Chance of its own, so that a bot that searches for a time disturbs nothing else.
      const { name, args } = await bot(sight, this.trace.chance(`bot ${match.state.step}`));
      return { ...mover, name, args: args as Move["args"] };
    } catch (error) {
      this.fail("bots", `A bot threw at seat ${seat}: ${thrown(error)}`);
      return undefined;
    }
  }
}

/** Plays the match that a seed stands for. The seed picks the variant, seats and style of play. */
export async function play(subject: Subject, seed: number): Promise<Trace> {
  const driver = new Driver(subject, seed);
  await driver.play().catch((error) => driver.fail("runs", `The game threw: ${thrown(error)}`));
  return driver.trace;
}
