import type { Bot } from "../bots/bot.ts";
import type { Game } from "../engine/definition.ts";
import type { Spec } from "../engine/spec.ts";
import { declaredFields, plain } from "../state/plain.ts";
import { client, replay, snapshot } from "./checks/copies.ts";
import { show } from "./checks/difference.ts";
import { checkGolden, writeGolden } from "./checks/golden.ts";
import { offers, refusals } from "./checks/legality.ts";
import type { CheckOptions, Subject } from "./checks/options.ts";
import { deterministic, readOnly } from "./checks/purity.ts";
import { type Finding, type Report, reportText } from "./checks/report.ts";
import { matchesOf } from "./checks/run.ts";
import { setupFor, setupsOf } from "./checks/setups.ts";
import { type Case, shrink } from "./checks/shrink.ts";
import { imagine, invariants, payments } from "./checks/soundness.ts";
import { type Check, Trace } from "./checks/trace.ts";
import { shortestHistory } from "./leaks/history.ts";
import { LeakCheck } from "./leaks/leaks.ts";
import type { PairEntry } from "./leaks/point.ts";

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

const runs: Check = ({ fault }) => fault;
/** The other checks replay steps, so they mean nothing for a match that fails one of these. */
const FIRST_CHECKS = [readOnly, deterministic];
const OTHER_CHECKS = [
  runs,
  invariants,
  payments,
  replay,
  snapshot,
  client,
  offers,
  refusals,
  imagine,
];

const commandFor = ({ game, strict }: Subject, seed?: number) =>
  `facedown check ${game.spec.id}${strict ? " --strict" : ""}${seed ? ` --seed ${seed}` : ""}`;

function failureOf({ origin }: Trace, { finding, entries }: Case<PairEntry>, command: string) {
  const differ = entries.some(({ twinInput }) => twinInput);
  return {
    ...finding,
    seed: Number(origin.seed),
    terms: origin.terms,
    inputs: entries.map(({ input }) => input),
    ...(differ && { twinInputs: entries.map(({ input, twinInput }) => twinInput ?? input) }),
    command,
  };
}

async function checkMatch(trace: Trace, subject: Subject, report: Report, leaks: LeakCheck) {
  const isNew = (finding: Finding) => !report.failures.some(({ check }) => check === finding.check);
  const command = commandFor(subject, Number(trace.origin.seed));
  const fail = (found: Case<PairEntry>) => report.failures.push(failureOf(trace, found, command));
  for (const check of [...FIRST_CHECKS, ...OTHER_CHECKS]) {
    const caseIn = (played: Trace) => {
      const finding = check(played, subject);
      return finding && { finding, entries: played.entries.slice(0, finding.step) };
    };
    const found = caseIn(trace);
    if (!found || !isNew(found.finding)) continue;
    fail(await shrink(found, (fewer) => caseIn(Trace.of(trace.game, trace.origin, fewer))));
    if (FIRST_CHECKS.includes(check)) return;
  }
  const leak = await leaks.search(trace);
  if (leak && isNew(leak.finding)) fail(await shortestHistory(leak));
}

/** The checks that need every match of a run. Only the same run repeats their failures. */
async function checkRun(subject: Subject, { failures }: Report, leaks: LeakCheck) {
  const { game, seed, golden } = subject;
  const command = commandFor(subject, seed);
  const leak = leaks.secretArguments.leak();
  if (leak) failures.push(failureOf(leak.pair.trace, await shortestHistory(leak), command));
  if (golden?.write) await writeGolden(subject, golden.folder);
  for (const finding of [leaks.conclude(), golden && checkGolden(game, golden.folder)]) {
    if (finding) failures.push({ ...finding, inputs: [], command });
  }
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
  const fields = [game.spec.state, game.spec.seat].flatMap((Class) => [
    ...Object.keys(plain<InstanceType<typeof Class>>(Class)),
    ...Object.keys(declaredFields(Class)),
  ]);
  const unknown = options.fixedSecrets?.find((name) => !fields.includes(name));
  if (unknown) throw new RangeError(`fixedSecrets: the state and its seats have no "${unknown}"`);
  const room = typeof checked === "function" ? checked : undefined;
  return {
    commands,
    ...options,
    ...setupsOf(game, options),
    game,
    room,
    bots: options.bots ?? bots,
  };
}

/**
 * Plays a game many times, and checks all that must hold of any game, above all that its secrets
 * are kept. It takes a game, or a room class, which brings its bots and any options in its
 * `static checks`. `CheckName` lists the checks.
 *
 * Matches are played at every seat count, in four ways: at random; with actions, time-outs and
 * people who come and go; by the game's bots; and by time-outs alone. Where a game has room for
 * more seats, a match of the second kind is started by a host, who first removes someone. After 200
 * steps the first bot takes over from random play. It also stands in for fixed seats that time out,
 * as it does on a server.
 *
 * The default rule options are played first. Other sets are made from the spec: each value of a
 * flag or an enum, and a low and a high value of a number. They are played one option at a time,
 * and all at once. A plain check has room for eight such sets, and names any that it leaves out.
 *
 * A run is bounded by steps and not by time, so it is the same on every machine. It stops at the
 * first match that fails.
 *
 * The leak check plays a match beside a twin in which one secret differs. A viewer is blind for as
 * long as the rules `reveal` the same facts to them in both, and a blind viewer must receive the
 * same in both. Someone who takes over a seat knows only what a spectator knows. The check
 * compares:
 *
 * - views and events, down to the order of keys;
 * - offers, actions, who is waited for or may answer, turn ids, everyone's deadlines, payments and
 *   the length of pauses;
 * - the chat channels that the viewer may speak in, and those that they hear;
 * - whether a poll over HTTP returns;
 * - the answers to moves, actions and commands that they might try, with the words of a refusal;
 * - what a room's `present` adds to their view;
 * - what a bot and `imagine` give for their seat. A plain check asks only the first bot.
 *
 * To make the twin, it changes one of these:
 *
 * - A result of chance. Two or many items of a shuffle swap places, or a die, a number or a pick
 *   changes.
 * - A sealed choice, a move or an action. One argument changes, or one item of a list, or sometimes
 *   the whole move.
 * - A field in `fixedSecrets`. A number or a flag changes, two items swap places, or letters are
 *   mixed up.
 *
 * Left alone, the two matches would soon part, because a recorded move becomes illegal or a reveal
 * tells everyone the difference. So the check steers each pair to keep one viewer blind. It tries
 * other moves, the same in both matches. It may give another seat a different hidden move in the
 * twin, as when a wolf and a villager have swapped roles. At a dead end it goes back a few steps
 * and tries again.
 */
export async function checkGame<S extends Spec>(
  checked: Checkable<S>,
  options: CheckOptions<NoInfer<S>> = {},
): Promise<Report> {
  const subject = subjectOf(checked as Checkable, options as CheckOptions);
  const { game, seed, strict } = subject;
  const report: Report = {
    game: game.spec.id,
    ok: true,
    matches: 0,
    steps: 0,
    pairs: { useful: 0, cutShort: 0, unseen: 0, open: 0 },
    hidden: {},
    reveals: [],
    failures: [],
    notes: [],
  };
  const leaks = new LeakCheck(subject, report);
  const unplayed = new Set(subject.setups.map(({ rules }) => rules));
  for await (const trace of matchesOf(subject)) {
    report.matches++;
    report.steps += trace.frames.length;
    unplayed.delete(setupFor(subject, Number(trace.origin.seed)).rules);
    await checkMatch(trace, subject, report, leaks);
    if (report.failures.length > 0) break;
  }

  if ((seed === undefined || strict) && report.failures.length === 0) {
    await checkRun(subject, report, leaks);
    if (unplayed.size > 0) {
      report.notes.push(`Not tested: the rules ${show([...unplayed])}. A strict check plays them.`);
    }
  }
  if (game.definition.commands && !subject.commands) {
    report.notes.push(
      "Commands were not played, only tried with made-up data: give the checks a source of `commands`.",
    );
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
