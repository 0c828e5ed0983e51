import type { Chance } from "../../engine/chance.ts";
import type { Viewer } from "../../state/classes.ts";
import { same } from "../../state/plain.ts";
import type { Subject } from "../checks/options.ts";
import type { Finding, Pairs, Report } from "../checks/report.ts";
import type { Trace } from "../checks/trace.ts";
import { Coverage, hiddenFields } from "./coverage.ts";
import type { Leak } from "./history.ts";
import { compareHook, type Hook, hooksNotRun, hooksOf } from "./hooks.ts";
import { Pair } from "./pair.ts";
import { holdsSecret, type Point, pathTo, watching } from "./point.ts";
import { RevealList } from "./reveals.ts";
import { SecretArguments } from "./secret-arguments.ts";
import { constantsOf, type Secret, secretsOf } from "./secrets.ts";
import { steer } from "./steering.ts";
import { undeclaredSecret } from "./undeclared.ts";

/** How much work is done for one match. */
interface Budget {
  /** Only pairs that keep something from somebody count. */
  minPairs: number;
  /** More pairs are made until they have tried this many steps between them. */
  minSteps: number;
  maxPairLength: number;
  /** How many pairs also compare the bots and `imagine`, which can be slow. */
  maxBotPairs: number;
}

const PLAIN_BUDGET: Budget = { minPairs: 5, minSteps: 200, maxPairLength: 80, maxBotPairs: 2 };
const STRICT_BUDGET: Budget = { minPairs: 10, minSteps: 400, maxPairLength: 300, maxBotPairs: 3 };
/** What starting a pair costs, in steps. */
const PAIR_COST = 2;
/** A kind of change is dropped for a match once this many in a row kept nothing from anyone. */
const MAX_OPEN_IN_A_ROW = 6;
/** How many more pairs look for an earlier case of a leak that was found. */
const MAX_EARLIER_TRIES = 24;
/** A run fails unless this share of its pairs could be played on after the change. */
const MIN_FOLLOWED_SHARE = 0.1;

const withSecret = ({ useful, cutShort, unseen }: Pairs) => useful + cutShort + unseen;
const offersIn = ({ holders }: Point["real"]) => holders.map((holder) => holder?.turn?.offers);

/** The search of one match. */
interface Search {
  pair: Pair;
  chance: Chance;
  coverage: Coverage;
  botPairsLeft: number;
}

/** Looks for leaks in the matches of one run, and writes what it has tested into the report. */
export class LeakCheck {
  readonly secretArguments = new SecretArguments();
  private readonly subject: Subject;
  private readonly report: Report;
  private readonly budget: Budget;
  private readonly reveals = new RevealList();
  private hooks: Hook[];
  /** The failure to give if no match turns out to have a secret. */
  private undeclared: Finding | undefined;

  constructor(subject: Subject, report: Report) {
    const { game, strict, effort = 1 } = subject;
    const full = strict ? STRICT_BUDGET : PLAIN_BUDGET;
    const share = Math.min(1, effort);
    this.subject = subject;
    this.report = report;
    this.budget = { ...full, minPairs: full.minPairs * share, minSteps: full.minSteps * share };
    this.hooks = hooksOf(subject);
    for (const field of hiddenFields(game.spec.shape)) report.hidden[field] = [0, 0, 0];
  }

  /** Changes a match's secrets one at a time, and gives the first leak. */
  async search(trace: Trace): Promise<Leak | undefined> {
    const { report, subject } = this;
    const pair = new Pair(trace, subject);
    const coverage = new Coverage(trace);
    const botPairsLeft = this.budget.maxBotPairs;
    const search = { pair, chance: trace.chance("leaks"), coverage, botPairsLeft };
    const draws = this.reveals.survey(trace);
    const secrets = secretsOf(pair, draws);
    const hidden = Object.keys(report.hidden);
    const before = withSecret(report.pairs);
    // With no hidden field, the rules have nowhere to keep an ordinary move secret.
    const possible = secrets.filter(({ undeclared }) => hidden.length > 0 || !undeclared);
    let leak = await this.changeEach(search, possible);

    // A step that reveals something without drawing it must have got it from an earlier secret.
    const revealsOld = trace.frames.some((each) => each.step.reveals.length && !draws.has(each));
    if (!leak && revealsOld && withSecret(report.pairs) === before && !subject.noSecrets) {
      const constants = constantsOf(pair);
      const isHidden = ({ undeclared }: Secret) =>
        hidden.some((field) => field.endsWith(`.${undeclared?.name}`));
      leak = await this.changeEach(search, constants.filter(isHidden));
      if (!this.undeclared?.path && withSecret(report.pairs) === 0) {
        this.undeclared = undeclaredSecret(pair, [...constants, ...secrets]);
      }
    }
    coverage.addTo(report.hidden);
    report.reveals = this.reveals.calls;
    return leak;
  }

  /** Notes what was not tested, and fails a run that found no leak because it tested too little. */
  conclude(): Finding | undefined {
    const { pairs, notes } = this.report;
    const all = withSecret(pairs);
    if (all === 0 && this.undeclared) return this.undeclared;
    if (all === 0) notes.push("No secrets: no draw and no choice is kept from anyone.");
    else notes.push(...hooksNotRun(this.subject));
    if (all - pairs.cutShort >= all * MIN_FOLLOWED_SHARE) return undefined;
    const message =
      `Too few useful pairs: in ${pairs.cutShort} of ${all}, no move was legal in both matches ` +
      "once the secret was changed. Offer positions in place of secrets";
    return { check: "leaks", message, step: 0 };
  }

  /** Takes the kinds of secret in turn until the budget is used, and drops those that are public. */
  private async changeEach(search: Search, secrets: Secret[]): Promise<Leak | undefined> {
    const { pair, chance } = search;
    const { pairs } = this.report;
    const kinds = chance.shuffle([...new Set(secrets.map(({ kind }) => kind))]);
    const queue = kinds.map((kind) => ({
      group: secrets.filter((secret) => secret.kind === kind),
      triesLeft: MAX_OPEN_IN_A_ROW,
    }));
    const wanted = withSecret(pairs) + this.budget.minPairs;
    const end = pair.stepsTried + this.budget.minSteps;
    for (let made = 1, next = queue.shift(); next; made++, next = queue.shift()) {
      const { group } = next;
      const before = withSecret(pairs);
      const leak = await this.follow(search, chance.pick(group), this.budget.maxPairLength);
      if (leak) return this.earliest(search, group[0] as Secret, leak);
      const triesLeft = withSecret(pairs) > before ? MAX_OPEN_IN_A_ROW : next.triesLeft - 1;
      if (triesLeft > 0) queue.push({ group, triesLeft });
      const isEnough = withSecret(pairs) >= wanted && pair.stepsTried + made * PAIR_COST >= end;
      if (isEnough && made >= kinds.length) break;
    }
    return undefined;
  }

  /** The first secret of the same kind often leaks too, and its history is shorter to show. */
  private async earliest(search: Search, first: Secret, found: Leak): Promise<Leak> {
    let leak = found;
    search.botPairsLeft = found.hook ? MAX_EARLIER_TRIES : 0;
    for (let tries = 0; tries < MAX_EARLIER_TRIES; tries++) {
      const other = await this.follow(search, first, leak.finding.step - first.frame.step.step);
      if (other && other.finding.step < leak.finding.step) leak = other;
    }
    return leak;
  }

  /** Makes one pair: changes a secret, plays on, and counts what was tested. */
  private async follow(search: Search, secret: Secret, length: number): Promise<Leak | undefined> {
    const { pair, chance, coverage } = search;
    const { trace, stepsThatTold } = pair;
    const { pairs } = this.report;
    const wanted = chance.pick(trace.viewers);
    const entry = secret.change(chance, wanted);
    const first = entry && pair.next(pair.start(secret.frame.before), entry);
    if (!first) return undefined;
    if (secret.undeclared) this.secretArguments.count(pair, first);
    if (!first.finding && !holdsSecret(first)) {
      pairs.open++;
      return undefined;
    }
    const blind = watching(first);
    const focus = first.finding || blind.includes(wanted) ? wanted : chance.pick(blind);
    const last = first.finding ? first : steer(pair, first, focus, length, chance);
    const stuck = last === first && !last.finding && !last.real.state.over;
    const cutShort = stuck && !same(offersIn(first.real), offersIn(first.twin));
    const told = pair.stepsThatTold > stepsThatTold || last.finding;
    pairs[cutShort ? "cutShort" : told ? "useful" : "unseen"]++;
    if (last.finding) return { pair, point: last, finding: last.finding };

    const path = pathTo(last).filter(holdsSecret);
    for (const point of path) coverage.count(point);
    return this.compareHooks(search, path, focus);
  }

  private async compareHooks(search: Search, path: Point[], focus: Viewer) {
    const { pair, chance } = search;
    const turns = path.filter(({ real }) => focus !== null && real.holders[focus]?.turn);
    const turn = turns.length > 0 && search.botPairsLeft-- > 0 ? [chance.pick(turns)] : [];
    for (const hook of this.hooks) {
      for (const point of hook.onTurn ? turn : path) {
        const found = await compareHook(hook, pair, point, focus);
        if (typeof found === "object") return { pair, point, finding: found, hook };
        if (found === undefined) continue;
        this.report.notes.push(found);
        this.hooks = this.hooks.filter((each) => each !== hook);
        break;
      }
    }
    return undefined;
  }
}
