import type { Bot } from "../bots/bot.ts";
import { type Chance, seededChance } from "../engine/chance.ts";
import { skipTurn } from "../engine/deadlines.ts";
import { inOrder, type ScheduledInput } from "../engine/due.ts";
import type { Input } from "../engine/input.ts";
import type { Match } from "../engine/match.ts";
import { validateMove } from "../engine/offers.ts";
import { isRefusal, type Refusal, refuse } from "../engine/refusal.ts";
import type { Done } from "../engine/requests.ts";
import { loneUser } from "../engine/stops.ts";
import type { Cancel, Clock } from "../process/clock.ts";
import { allowForOutage } from "./outage.ts";
import { walkedAway } from "./rematch.ts";
import type { Runner } from "./runner.ts";

/** At a pace of 1: long enough for a person to see whose turn it is, and to follow each pick. */
const BOT_DELAY_MS = 800;
const BOT_PICK_DELAY_MS = 350;
/** Whatever the pace, bots do not race through a match that nobody is connected to. */
const UNATTENDED_DELAY_MS = 250;
/** A bot may think for as long as a turn lasts, within these bounds. */
const THOUGHT_SECONDS = { least: 5, most: 30 };
/** Node cannot set a timer for much longer. When this one fires, the next is set. */
const MAX_TIMER_MS = 2 ** 30;
const OVERTAKEN = refuse("stale-turn", "Something else happened first.");

/** One stream for every bot in the process. It has nothing to do with any match's seed. */
let botChance: Chance | undefined;

/** Something to do at a time of the match: apply an input that is due, or move for a bot. */
type Task = ScheduledInput | { time: number; seat: number };

function keyOf(task: Task): string {
  if (!("input" in task)) return `bot ${task.seat}`;
  return "seat" in task.input ? `${task.input.type} ${task.input.seat}` : task.input.type;
}

/** Gives up on a bot that does not answer. Its seat has no deadline, so the match would hang. */
function inTime<Move>(clock: Clock, thought: Move | Promise<Move>, turnSeconds: number) {
  if (!(thought instanceof Promise)) return thought;
  const { least, most } = THOUGHT_SECONDS;
  const seconds = Math.min(Math.max(turnSeconds || most, least), most);
  return new Promise<Move>((resolve, reject) => {
    const late = () => reject(new Error(`It did not answer in ${seconds} s`));
    thought.then(resolve, reject).finally(clock.after(seconds * 1000, late));
  });
}

/** Makes the inputs that nobody sends: the ends of pauses, time-outs, planned moves and bots' moves. */
export class Scheduler {
  /** It does nothing until this is set. */
  started = false;
  /** By task: that it is running, or the step at which it failed. It then waits for a later step. */
  private readonly attempts = new Map<string, number | "running">();
  private cancel: Cancel | undefined = undefined;
  private timerTime = Number.POSITIVE_INFINITY;

  constructor(private readonly runner: Runner) {}

  /** The match's time at which the next task is due, if there is one. */
  nextTime(): number | undefined {
    return this.tasks().find((task) => !this.hasFailed(task))?.time;
  }

  /** Starts the tasks that are due, and sets the match's one timer for the next. */
  plan(): void {
    if (!this.started || this.runner.state !== "live") return;
    const now = this.runner.now();
    for (const task of this.tasks()) {
      const attempt = this.attempts.size > 0 && this.attempts.get(keyOf(task));
      if (attempt === "running" || attempt === this.runner.match.state.step) continue;
      if (task.time > now) {
        this.setTimer(task.time, now);
        return;
      }
      void this.run(task);
    }
  }

  stop(): void {
    this.cancel?.();
    this.timerTime = Number.POSITIVE_INFINITY;
  }

  private hasFailed(task: Task): boolean {
    return this.attempts.get(keyOf(task)) === this.runner.match.state.step;
  }

  private inputs(): ScheduledInput[] {
    return allowForOutage(this.runner, this.usualInputs());
  }

  /** The match's own scheduled inputs, with those that depend on who is connected, and on plans. */
  private usualInputs(): ScheduledInput[] {
    const { match, presence, heading, plans } = this.runner;
    const { stop, state } = match.position;
    if (state.round === 0) return [...walkedAway(this.runner), ...match.due];
    if (stop?.why === "absent" && presence.connectedSeats() !== 0) {
      return [{ time: match.time, input: { type: "unpause", back: true } }];
    }
    const due = plans.all.length > 0 && !stop ? [...plans.due(), ...match.due] : match.due;
    const unattended = heading.hosting.private && presence.connectedSeats() === 0;
    // Nobody is kept waiting by the only user of a private match, so it waits for them.
    if (!unattended || loneUser(match) === undefined) return due;
    return due.map((each) =>
      each.input.type === "timeout" ? { ...each, input: { type: "wait" } } : each,
    );
  }

  private tasks(): Task[] {
    const { match, presence } = this.runner;
    const { position, terms } = match;
    const unattended = !presence.anyoneOnline;
    // Bots alone play only while someone watches.
    if (unattended && !position.holders.some((holder) => holder?.user)) {
      return match.due.filter(({ input }) => input.type === "abandon");
    }
    const tasks: Task[] = this.inputs();
    for (const seat of position.stop ? [] : match.waiting) {
      if (!match.isPlayedByBot(seat)) continue;
      const fresh = position.holders[seat]?.turn?.since === position.time;
      const delay = (fresh ? BOT_DELAY_MS : BOT_PICK_DELAY_MS) * terms.pace;
      const wait = unattended ? Math.max(delay, UNATTENDED_DELAY_MS) : delay;
      tasks.push({ time: Math.round(match.time + wait), seat });
    }
    return inOrder(tasks);
  }

  private setTimer(time: number, now: number): void {
    // Most moves only push the deadline back, so a timer that fires too early is left as it is.
    if (time >= this.timerTime) return;
    this.stop();
    this.timerTime = time;
    // The match's time stands still while the store is out of reach. The floor avoids a busy loop.
    const ms = Math.min(Math.max(time - now, 5), MAX_TIMER_MS);
    this.cancel = this.runner.services.clock.after(ms, () => {
      this.stop();
      this.plan();
    });
  }

  private async run(task: Task): Promise<void> {
    const { runner } = this;
    const key = keyOf(task);
    this.attempts.set(key, "running");
    const answer = await ("input" in task
      ? runner.submit(() => this.inputIfStillDue(key))
      : this.playBot(runner.match, task.seat));
    const failed = isRefusal(answer) && answer !== OVERTAKEN && answer.code !== "unavailable";
    if (failed) this.attempts.set(key, runner.match.state.step);
    else this.attempts.delete(key);
    this.plan();
  }

  /** Runs inside the queue, where a player's move may have got in first. */
  private inputIfStillDue(key: string): Input | Refusal {
    const due = this.inputs().find((task) => keyOf(task) === key);
    return due && due.time <= this.runner.now() ? due.input : OVERTAKEN;
  }

  /** If the bot fails, or the rules fail on its move, the seat makes the default move. */
  private async playBot(match: Match, seat: number): Promise<Done | Refusal> {
    const turn = match.turn(seat)?.id;
    const submit = (input: Input) =>
      this.runner.submit((now) =>
        now.turn(seat)?.id === turn && now.isPlayedByBot(seat) ? input : OVERTAKEN,
      );
    const move = await this.think(match, seat);
    const answer = move && (await submit(move));
    const failed = !answer || (isRefusal(answer) && answer.code === "internal");
    return failed ? submit(skipTurn(match, seat)) : answer;
  }

  private async think(match: Match, seat: number): Promise<Input | undefined> {
    const { id, hosted, heading, services } = this.runner;
    const bot = hosted.bots[heading.hosting.level ?? ""] ?? (Object.values(hosted.bots)[0] as Bot);
    try {
      botChance ??= seededChance();
      const chance = botChance;
      const thought = this.runner.gameCode.run(() => bot(match.sight(seat), chance));
      const { name, args } = await inTime(services.clock, thought, match.terms.turnSeconds);
      const move = validateMove(match.turn(seat)?.offers ?? [], name, args);
      if (isRefusal(move)) throw new Error("Its move was not on offer");
      return { type: "move", seat, bot: true, ...move };
    } catch (fault) {
      services.log.error({ fault, match: id }, "A bot failed");
      return undefined;
    }
  }
}
