import type { Logger } from "pino";
import type { Bot } from "../bots/bot.ts";
import { type Chance, seededChance } from "../engine/chance.ts";
import type { Due } from "../engine/due.ts";
import type { Input } from "../engine/input.ts";
import type { Match } from "../engine/match.ts";
import { fillIn } from "../engine/offers.ts";
import { isRefusal, type Refusal, refuse } from "../engine/refusal.ts";
import type { Done } from "../engine/requests.ts";
import type { Journal } from "./journal.ts";

/** At a pace of 1: long enough for a person to see whose turn it is, and to follow each pick. */
const BOT_DELAY_MS = 800;
const BOT_PICK_DELAY_MS = 350;
/** A bot may think for as long as a turn lasts, within these bounds. */
const THOUGHT_SECONDS = { least: 5, most: 30 };
/** A timer cannot be set for much longer, and the time is read again when it fires. */
const LONGEST_TIMER_MS = 2 ** 30;
const OVERTAKEN = refuse("stale-turn", "Something else happened first.");

/** One stream for every bot in the process. It has nothing to do with any match's seed. */
let botChance: Chance | undefined;

/** A bot's move that is due, or an input of the match's own. */
type Task = Due | { time: number; seat: number };

function keyOf(task: Task): string {
  if (!("input" in task)) return `bot ${task.seat}`;
  return "seat" in task.input ? `${task.input.type} ${task.input.seat}` : task.input.type;
}

/** Gives up on a bot that does not answer: its seat has no deadline, so the match would hang. */
async function inTime<Move>(thought: Move | Promise<Move>, turnSeconds: number): Promise<Move> {
  if (!(thought instanceof Promise)) return thought;
  const { least, most } = THOUGHT_SECONDS;
  const seconds = Math.min(Math.max(turnSeconds || most, least), most);
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(
      () => reject(new Error(`It did not answer in ${seconds} s`)),
      seconds * 1000,
    ).unref();
  });
  return Promise.race([thought, late]).finally(() => clearTimeout(timer));
}

/** Makes the inputs that nobody sends: the ends of pauses, time-outs, and bots' moves. */
export class Scheduler {
  private readonly journal: Journal;
  private readonly bot: Bot;
  private readonly log: Logger;
  private readonly watched: () => boolean;
  /** Tasks under way. One that the rules failed on stays here until the match moves on. */
  private readonly taken = new Map<string, number | "running">();
  private timer: NodeJS.Timeout | undefined = undefined;
  private timerTime = Number.POSITIVE_INFINITY;

  constructor(journal: Journal, bot: Bot, log: Logger, watched: () => boolean) {
    this.journal = journal;
    this.bot = bot;
    this.log = log;
    this.watched = watched;
  }

  /** The match's time at which something next has to be done, if it is left alone. */
  next(match: Match): number | undefined {
    return this.tasks(match).find((task) => !this.hasFailed(task, match))?.time;
  }

  /** Starts what is due, and sets the room's one timer for what is due next. */
  plan(): void {
    const { journal } = this;
    if (journal.status !== "open") return;
    const { match } = journal;
    const now = journal.now();
    for (const task of this.tasks(match)) {
      if (this.taken.get(keyOf(task)) === "running" || this.hasFailed(task, match)) continue;
      if (task.time > now) {
        this.wakeAt(task.time, now);
        return;
      }
      void this.run(task, match);
    }
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timerTime = Number.POSITIVE_INFINITY;
  }

  private hasFailed(task: Task, match: Match): boolean {
    return this.taken.get(keyOf(task)) === match.state.step;
  }

  private tasks(match: Match): Task[] {
    const { position, terms } = match;
    const tasks: Task[] = match.due;
    // A table of bots has no end, so it plays only for an audience.
    const endless = match.game.spec.joining !== "before-start";
    if (endless && !position.holders.some((holder) => holder?.user) && !this.watched()) {
      return tasks.filter((task) => "input" in task && task.input.type === "abandon");
    }
    for (const seat of match.waiting) {
      if (!match.isPlayedByBot(seat)) continue;
      const fresh = position.holders[seat]?.turn?.since === position.time;
      const delay = (fresh ? BOT_DELAY_MS : BOT_PICK_DELAY_MS) * terms.pace;
      tasks.push({ time: Math.round(position.time + delay), seat });
    }
    return tasks.sort((one, other) => one.time - other.time);
  }

  private wakeAt(time: number, now: number): void {
    // A timer that is set for earlier will do: most moves only push the deadline back.
    if (time >= this.timerTime) return;
    this.stop();
    this.timerTime = time;
    const wake = () => {
      this.stop();
      this.plan();
    };
    // While the store is out of reach the match's time stands still, so it may be early.
    this.timer = setTimeout(wake, Math.min(Math.max(time - now, 5), LONGEST_TIMER_MS)).unref();
  }

  private async run(task: Task, match: Match): Promise<void> {
    const key = keyOf(task);
    this.taken.set(key, "running");
    const answer = await ("input" in task
      ? this.journal.submit(this.ifStillDue(key))
      : this.playBot(match, task.seat));
    const failed = isRefusal(answer) && answer !== OVERTAKEN && answer.code !== "unavailable";
    if (failed) this.taken.set(key, this.journal.match.state.step);
    else this.taken.delete(key);
    this.plan();
  }

  private ifStillDue(key: string): (match: Match) => Input | Refusal {
    return (match) => {
      const due = match.due.find((task) => keyOf(task) === key);
      return due && due.time <= this.journal.now() ? due.input : OVERTAKEN;
    };
  }

  /** If the bot fails, or the rules fail on its move, the seat gets the default move. */
  private async playBot(match: Match, seat: number): Promise<Done | Refusal> {
    const turn = match.turn(seat)?.id;
    const submit = (input: Input) =>
      this.journal.submit((now) =>
        now.turn(seat)?.id === turn && now.isPlayedByBot(seat) ? input : OVERTAKEN,
      );
    const move = await this.think(match, seat);
    const answer = move && (await submit(move));
    const failed = !answer || (isRefusal(answer) && answer.code === "internal");
    return failed ? submit({ type: "timeout", seat }) : answer;
  }

  private async think(match: Match, seat: number): Promise<Input | undefined> {
    try {
      botChance ??= seededChance();
      const { name, args } = await inTime(
        this.bot(match.sight(seat), botChance),
        match.terms.turnSeconds,
      );
      const move = fillIn(match.turn(seat)?.offers ?? [], name, args);
      if (isRefusal(move)) throw new Error("Its move was not on offer");
      return { type: "move", seat, bot: true, ...move };
    } catch (error) {
      this.log.error({ fault: error, match: this.journal.binding.id }, "A bot failed");
      return undefined;
    }
  }
}
