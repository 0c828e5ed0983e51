import type { Bot } from "../bots/bot.ts";
import type { Game } from "../engine/definition.ts";
import type { Spec } from "../engine/spec.ts";
import { client, replay, snapshot } from "./checks/copies.ts";
import { checkGolden, writeGolden } from "./checks/golden.ts";
import { offers, refusals } from "./checks/legality.ts";
import type { CheckOptions, Subject } from "./checks/options.ts";
import { leastMatches, play } from "./checks/play.ts";
import { deterministic, readOnly } from "./checks/purity.ts";
import { type Finding, type Report, reportText } from "./checks/report.ts";
import { shrink } from "./checks/shrink.ts";
import { imagine, invariants, payments } from "./checks/soundness.ts";
import type { Check, Trace } from "./checks/trace.ts";
import { findLeak, hasSecrets, tooFewPairs } from "./leaks/leaks.ts";

/** A game, or a room class, which brings its bots, its source of commands and its `checks`. */
type Checkable<S extends Spec = Spec> =
  | Game<S>
  | {
      game: Game<S>;
      bots?: Readonly<Record<string, Bot<NoInfer<S>>> | Record<string, Bot>>;
      commands?: CheckOptions<NoInfer<S>>["commands"];
      /** The options that this game is always checked under, by the command too. */
      checks?: CheckOptions<NoInfer<S>>;
    };

/** A run ends after this many steps or matches, and never by the clock, so it is the same anywhere. */
const STEPS = 1200;
const MATCHES = 24;

const runs: Check = ({ fault }) => fault;
/** The other checks replay steps, so they mean nothing for a match that fails one of these. */
const FOUNDATIONS = [readOnly, deterministic];
const OTHERS = [runs, invariants, payments, replay, snapshot, client, offers, refusals, imagine];

const commandFor = ({ game }: Report) => `facedown check ${game}`;

function examine(trace: Trace, subject: Subject, report: Report): void {
  const fail = (first: Finding, find: (trace: Trace) => Finding | undefined) => {
    if (report.failures.some(({ check }) => check === first.check)) return;
    const { finding, entries } = shrink(trace, first, find);
    const seed = Number(trace.origin.seed);
    const inputs = entries.map(({ input }) => input);
    const command = `${commandFor(report)} --seed ${seed}`;
    report.failures.push({ ...finding, seed, terms: trace.origin.terms, inputs, command });
  };
  const passes = (check: Check) => {
    const finding = check(trace, subject);
    if (finding) fail(finding, (shorter) => check(shorter, subject));
    return !finding;
  };
  if (!FOUNDATIONS.every(passes)) return;
  OTHERS.forEach(passes);
  const leak = findLeak(trace, subject, report.pairs);
  if (leak) fail(leak.finding, leak.findAgain);
}

function subjectOf(checked: Checkable, given: CheckOptions): Subject {
  const { game, bots, commands, checks } =
    "definition" in checked ? { game: checked, bots: {} } : checked;
  const options = { ...checks, ...given };
  if (!game?.definition) throw new TypeError("checkGame needs a game or a room class");
  for (const name of ["seed", "rounds", "maxSteps", "effort"] as const) {
    const value = options[name] ?? 1;
    const whole = name !== "effort";
    if (value > 0 && (whole ? Number.isSafeInteger(value) : Number.isFinite(value))) continue;
    throw new RangeError(`${name} must be a ${whole ? "whole " : ""}number above 0, not ${value}`);
  }
  if (options.variants?.length === 0) throw new RangeError("variants must list at least one");
  return { commands, ...options, game, bots: options.bots ?? bots };
}

/** Plays a game many times and checks all that must hold of any game, its secrets above all. */
export async function checkGame<S extends Spec>(
  checked: Checkable<S>,
  options: CheckOptions<NoInfer<S>> = {},
): Promise<Report> {
  const subject = subjectOf(checked as Checkable, options as CheckOptions);
  const { game, seed, golden, effort = 1 } = subject;
  const pairs = { useful: 0, cutShort: 0, unseen: 0, open: 0 };
  const report: Report = {
    game: game.spec.id,
    ok: true,
    matches: 0,
    steps: 0,
    pairs,
    failures: [],
    notes: [],
  };
  const wantsMore = () =>
    report.matches < leastMatches(subject) * Math.max(1, effort) ||
    (report.matches < MATCHES * effort && report.steps < STEPS * effort);
  do {
    const trace = await play(subject, seed ?? report.matches + 1);
    report.matches++;
    report.steps += trace.frames.length;
    examine(trace, subject, report);
  } while (seed === undefined && report.failures.length === 0 && wantsMore());

  if (seed === undefined && report.failures.length === 0) {
    const weak = tooFewPairs(pairs);
    if (golden?.write) await writeGolden(subject, golden.folder);
    for (const finding of [weak, golden && checkGolden(game, golden.folder)]) {
      if (finding) report.failures.push({ ...finding, inputs: [], command: commandFor(report) });
    }
    if (!hasSecrets(pairs)) {
      report.notes.push("No secrets: nothing from chance or a sealed choice is kept from anyone.");
    }
  }
  if (game.definition.commands && !subject.commands) {
    report.notes.push("Commands were not played: give the checks a source of `commands`.");
  }
  return { ...report, ok: report.failures.length === 0 };
}

/** `checkGame` for a test: it throws the report, as text, unless the game passes. */
export async function assertGame<S extends Spec>(
  checked: Checkable<S>,
  options?: CheckOptions<NoInfer<S>>,
): Promise<Report> {
  const report = await checkGame(checked, options);
  if (!report.ok) throw new Error(reportText(report));
  return report;
}
