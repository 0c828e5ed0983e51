import type { Subject } from "../checks/options.ts";
import type { Finding, Pairs } from "../checks/report.ts";
import type { Trace } from "../checks/trace.ts";
import { Pair } from "./pair.ts";
import { type Secret, secretsOf, type Twist } from "./secrets.ts";

const LEAST_PAIRS = 8;
/** The steps that a match's twins may make, for each step of its own. */
const TWIN_STEPS = 2;
/** What starting a pair costs, in steps. */
const PAIR_COST = 3;
const LEAST_USEFUL_SHARE = 0.1;

/** A leak, with a way to look for the same one in a match that has fewer inputs. */
export interface Leak {
  finding: Finding;
  findAgain(trace: Trace): Finding | undefined;
}

function leakOf(pair: Pair, subject: Subject, twist: Twist): Leak | undefined {
  const finding = pair.run();
  return finding && { finding, findAgain: (other) => new Pair(other, subject, twist).run() };
}

/** The same kind of secret often leaks the first time that it comes up, which is shorter to show. */
function earliest(leak: Leak, [first]: Secret[], trace: Trace, subject: Subject): Leak {
  const chance = trace.chance("earliest");
  for (let tried = 0; tried < LEAST_PAIRS; tried++) {
    const twist = first?.(chance);
    const sooner = twist && leakOf(new Pair(trace, subject, twist), subject, twist);
    if (sooner && sooner.finding.step < leak.finding.step) return sooner;
  }
  return leak;
}

/** Changes a match's secrets one at a time, and counts the pairs. Gives the first leak. */
export function findLeak(trace: Trace, subject: Subject, pairs: Pairs): Leak | undefined {
  const chance = trace.chance("leaks");
  const groups = chance.shuffle(secretsOf(trace, subject));
  if (groups.length === 0) return undefined;
  const least = Math.max(LEAST_PAIRS, groups.length);
  let left = trace.frames.length * TWIN_STEPS;
  for (let tried = 0; tried < least || left > 0; tried++) {
    left -= PAIR_COST;
    const group = groups[tried % groups.length] as Secret[];
    const twist = chance.pick(group)(chance);
    if (!twist) continue;
    const pair = new Pair(trace, subject, twist);
    const leak = leakOf(pair, subject, twist);
    pairs[leak ? "useful" : pair.outcome]++;
    if (leak) return earliest(leak, group, trace, subject);
    left -= pair.steps;
  }
  return undefined;
}

/** Whether any pair had something to keep from anyone. */
export const hasSecrets = ({ useful, cutShort, unseen }: Pairs) => useful + cutShort + unseen > 0;

/** Fails a run whose pairs say too little about the game's secrets. */
export function tooFewPairs({ useful, cutShort, unseen }: Pairs): Finding | undefined {
  const all = useful + cutShort + unseen;
  if (useful >= all * LEAST_USEFUL_SHARE) return undefined;
  const message =
    `Too few useful pairs: ${useful} of ${all}. In ${cutShort} a recorded move became illegal at ` +
    `once (offer positions in place of secrets), and in ${unseen} nobody was ever told the secret`;
  return { check: "leaks", message, step: 0 };
}
