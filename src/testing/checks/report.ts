import type { Input } from "../../engine/input.ts";
import type { Terms } from "../../engine/terms.ts";
import type { Viewer } from "../../state/classes.ts";
import { same } from "../../state/plain.ts";

/**
 * The name of a check. Each holds one thing to be true:
 *
 * - `runs`: the rules never throw.
 * - `ends`: a match, or each round of a table, comes to an end.
 * - `bots`: bots make legal moves.
 * - `read-only`: `eliminated`, `chat`, `who`, `mayAnswer`, `about`, `offers`, `pause`, `next`, an
 *   action's `offer`, `alarm.at`, invariants and filters change nothing, and nothing changes the
 *   rule options.
 * - `deterministic`: the rules use no `Math.random`, clock or system randomness, and keep nothing
 *   outside the state.
 * - `replay` and `snapshot`: inputs and positions that went through JSON give the live match.
 * - `client`: Schema's own decoder ends up with the viewer's view, and codecs lose nothing.
 * - `offers`: offers that are filled in at random and at their edges are legal, and keep the
 *   invariants.
 * - `refusals`: moves that are nearly legal are refused, no command makes the rules throw, and a
 *   refusal changes nothing.
 * - `invariants`: the game's `invariants` hold after every step.
 * - `payments`: winnings equal losses, a seat that is out of a round has the chips that it would be
 *   paid, and everything is paid out.
 * - `imagine`: an imagined state gives the same view back.
 * - `golden`: recorded playthroughs come out as they did.
 * - `leaks`: no viewer receives anything that depends on a secret which was not revealed to them.
 *
 * `read-only`, `snapshot`, `client`, `offers`, `refusals` and `imagine` look at a sample of each
 * match's steps, drawn from every phase.
 */
export type CheckName =
  | "runs"
  | "ends"
  | "bots"
  | "read-only"
  | "deterministic"
  | "replay"
  | "snapshot"
  | "client"
  | "offers"
  | "refusals"
  | "invariants"
  | "payments"
  | "imagine"
  | "golden"
  | "leaks";

/** What a check found wrong. */
export interface Finding {
  check: CheckName;
  message: string;
  /** How many inputs it takes to show it. */
  step: number;
  /** Who was looking: a seat, or null for a spectator. */
  viewer?: Viewer;
  /** Where, such as `view.seats[1].hand[0]`. */
  path?: string;
}

/** A finding, with what is needed to see it again. */
export interface Failure extends Finding {
  /** Absent, like `terms`, if no one match is at fault. */
  seed?: number;
  terms?: Terms;
  /** The shortest inputs that were found to show it. */
  inputs: Input[];
  /** For a leak, the inputs of the twin match, if any of them differ from `inputs`. */
  twinInputs?: Input[];
  /** A command that repeats it. */
  command: string;
}

/**
 * How the leak check's pairs of matches came out. A run fails if more than nine tenths of the pairs
 * that had a secret were cut short.
 */
export interface Pairs {
  /**
   * Somebody was told the secret, or would have been by a move that was tried, and a viewer who did
   * not know it was compared.
   */
  useful: number;
  /** The change altered the offers, so that no move was legal in both matches. */
  cutShort: number;
  /**
   * Nobody was ever told the secret, as with a card that is never drawn. Viewers are still
   * compared.
   */
  unseen: number;
  /** There was no secret: everyone was told at once, or nothing depended on it. */
  open: number;
}

/** One call of `reveal` in the rules, with what it was seen to do. */
export interface RevealCall {
  /** The file, line and column. */
  place: string;
  /** The audiences that it had, such as `everyone` or `one seat`. */
  to: string[];
  /** The first few facts that it told, as JSON. */
  examples: string[];
}

/** What `checkGame` found. */
export interface Report {
  game: string;
  /** Whether every check passed. */
  ok: boolean;
  matches: number;
  steps: number;
  pairs: Pairs;
  /**
   * Three counts for each hidden field, which is one with a filter or with no `@type`, such as
   * `Player.hand`. They are the matches in which it differed in the twin while a blind viewer was
   * compared, in the first, the middle and the last third of play. Low counts do not fail a run,
   * because some games have few secrets left by the end.
   */
  hidden: Record<string, number[]>;
  /** Each call of `reveal` that ran. The check believes these, so read whom they tell. */
  reveals: RevealCall[];
  /** The first failure of each check. */
  failures: Failure[];
  /** The rule options, bots and room hooks that were not tested, and why. */
  notes: string[];
}

const MAX_INPUTS_SHOWN = 30;

/** An input in a few words, such as `seat 1: bid {"amount":3}`. */
function inputText(input: Input): string {
  if (input.type === "sit")
    return `${input.user.name} sits${input.buyIn ? ` with ${input.buyIn}` : ""}`;
  if (!("seat" in input)) return input.type;
  if (!("name" in input)) return `seat ${input.seat}: ${input.type}`;
  const given = JSON.stringify(input.type === "command" ? input.data : input.args) ?? "{}";
  const kind = { move: "", act: "action ", command: "command " }[input.type];
  return `seat ${input.seat}: ${kind}${input.name}${given === "{}" ? "" : ` ${given}`}`;
}

function describe(failure: Failure): string[] {
  const { check, message, seed, step, terms, inputs, twinInputs, command } = failure;
  const lines = ["", `[${check}] ${message}`];
  if (terms) {
    const rules = JSON.stringify(terms.rules);
    const seats = terms.start
      ? `up to ${terms.seats} seats, start: "host"`
      : `${terms.seats} seats`;
    lines.push(`  Seed ${seed}, step ${step}, ${seats}, rules ${rules}`);
  }
  const left = Math.max(0, inputs.length - MAX_INPUTS_SHOWN);
  if (left > 0) lines.push(`    (${left} earlier inputs)`);
  inputs.slice(left).forEach((input, at) => {
    lines.push(`    ${left + at + 1}. ${inputText(input)}`);
    const twin = twinInputs?.[left + at] ?? input;
    if (!same(twin, input)) lines.push(`       in the twin: ${inputText(twin)}`);
  });
  return [...lines, `  Repeat it: ${command}`];
}

function coverage({ hidden }: Report): string[] {
  const lines = Object.entries(hidden).map(([field, thirds]) => {
    const untested = "NOT TESTED, as it never differed. If it holds a secret, see fixedSecrets";
    return `    ${field}: ${thirds.some((count) => count > 0) ? thirds.join(", ") : untested}`;
  });
  const title = "  Matches in which each hidden field was tested, early, midway and late in play:";
  return lines.length > 0 ? [title, ...lines] : [];
}

function revealed({ reveals }: Report): string[] {
  const lines = reveals.map(
    ({ place, to, examples }) => `    ${place} tells ${to.join(" or ")}: ${examples.join("  ")}`,
  );
  const title = "  The check believes each reveal, so see that these tell the right people:";
  return lines.length > 0 ? [title, ...lines] : [];
}

/** A report as text for people. */
export function reportText(report: Report): string {
  const { game, ok, matches, steps, pairs, failures, notes } = report;
  return [
    `${game}: ${ok ? "passed" : "FAILED"} (${matches} matches, ${steps} steps)`,
    `  Leak check: ${pairs.useful} useful pairs, ${pairs.cutShort} cut short, ` +
      `${pairs.unseen} never seen, ${pairs.open} with no secret`,
    ...(ok ? [...coverage(report), ...revealed(report)] : []),
    ...notes.map((note) => `  ${note}`),
    ...failures.flatMap(describe),
  ].join("\n");
}
