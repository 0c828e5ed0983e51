import type { Input } from "../../engine/input.ts";
import type { Terms } from "../../engine/terms.ts";
import type { Viewer } from "../../state/classes.ts";

/** The name of a check. */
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
  /** A command that repeats it. */
  command: string;
}

/** How the pairs of matches of the leak check came out. */
export interface Pairs {
  /** The secret came into play, and someone who did not know it was watched. */
  useful: number;
  /** A recorded move became illegal at once. */
  cutShort: number;
  /** Nobody was ever told the secret, as with a card that is never drawn. */
  unseen: number;
  /** There was no secret: everyone was told at once, or nothing depended on it. */
  open: number;
}

/** What `checkGame` found. */
export interface Report {
  game: string;
  ok: boolean;
  matches: number;
  steps: number;
  pairs: Pairs;
  /** The first failure of each check. */
  failures: Failure[];
  /** What was not checked, and why. */
  notes: string[];
}

const MOST_INPUTS_SHOWN = 30;

function describe({ check, message, seed, step, terms, inputs, command }: Failure): string[] {
  const lines = ["", `[${check}] ${message}`];
  if (terms) {
    const rules = JSON.stringify(terms.rules);
    lines.push(`  Seed ${seed}, step ${step}, ${terms.seats} seats, rules ${rules}`);
  }
  const left = Math.max(0, inputs.length - MOST_INPUTS_SHOWN);
  if (left > 0) lines.push(`    (${left} earlier inputs)`);
  inputs.slice(left).forEach((input, at) => {
    lines.push(`    ${left + at + 1}. ${JSON.stringify(input)}`);
  });
  return [...lines, `  Repeat it: ${command}`];
}

/** A report as text for people. */
export function reportText(report: Report): string {
  const { game, ok, matches, steps, pairs, failures, notes } = report;
  return [
    `${game}: ${ok ? "passed" : "FAILED"} (${matches} matches, ${steps} steps)`,
    `  Leak check: ${pairs.useful} useful pairs, ${pairs.cutShort} cut short, ` +
      `${pairs.unseen} never seen, ${pairs.open} with no secret`,
    ...notes.map((note) => `  ${note}`),
    ...failures.flatMap(describe),
  ].join("\n");
}
