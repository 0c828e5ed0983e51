import type { Chance } from "../../engine/chance.ts";
import type { Viewer } from "../../state/classes.ts";
import type { Subject } from "../checks/options.ts";
import type { Finding, Pairs, Report } from "../checks/report.ts";
import type { Trace } from "../checks/trace.ts";
import { addDiffering, hiddenFields } from "./coverage.ts";
import type { Leak } from "./history.ts";
import { compareHook, type Hook, hooksOf } from "./hooks.ts";
import { holdsSecret, Pair, type Point, pathTo, watching } from "./pair.ts";
import { RevealList, undeclaredSecret } from "./reveals.ts";
import { constantsOf, type Secret, secretsOf } from "./secrets.ts";
import { steer } from "./steering.ts";

/**
 * The work for one match: at least `pairs` pairs and `steps` steps, each pair `longest` steps long
 * at most. The first `asked` pairs that can do so also compare the bots and `imagine`.
 */
const PLAIN = { pairs: 8, steps: 250, longest: 80, asked: 2 };
const STRICT = { pairs: 16, steps: 600, longest: 300, asked: 4 };
/** What starting a pair costs, in steps. */
const PAIR_COST = 2;
const EARLIER_TRIES = 24;
const LEAST_FOLLOWED_SHARE = 0.1;

const withSecret = ({ useful, cutShort, unseen }: Pairs) => useful + cutShort + unseen;

/** What is counted while one match is searched. */
interface Search {
  pair: Pair;
  chance: Chance;
  /** The hidden fields that differed, in each third of the match. */
  thirds: Set<string>[];
  /** How many more times the slow hooks are compared. */
  asked: number;
}

/** Looks for leaks in the matches of one run, and writes what it has tested into the report. */
export class LeakCheck {
  private readonly subject: Subject;
  private readonly report: Report;
  private readonly work: typeof PLAIN;
  private readonly reveals = new RevealList();
  private hooks: Hook[];
  /** The failure to give if no match turns out to have a secret. */
  private undeclared: Finding | undefined;

  constructor(subject: Subject, report: Report) {
    const { game, strict, effort = 1 } = subject;
    const work = strict ? STRICT : PLAIN;
    const share = Math.min(1, effort);
    this.subject = subject;
    this.report = report;
    this.work = { ...work, pairs: work.pairs * share, steps: work.steps * share };
    this.hooks = hooksOf(subject);
    for (const field of hiddenFields(game.spec.shape)) report.hidden[field] = [0, 0, 0];
  }

  /** Changes a match's secrets one at a time, and gives the first leak. */
  async search(trace: Trace): Promise<Leak | undefined> {
    const { report, subject } = this;
    const pair = new Pair(trace, subject);
    const thirds = [0, 1, 2].map(() => new Set<string>());
    const search = { pair, chance: trace.chance("leaks"), thirds, asked: this.work.asked };
    const draws = this.reveals.survey(trace);
    const secrets = secretsOf(pair, draws);
    const before = withSecret(report.pairs);
    const hides = Object.keys(report.hidden).length > 0;
    let leak = await this.changeEach(
      search,
      hides ? secrets : secrets.filter((s) => !s.undeclared),
    );

    // A step that reveals something without drawing it must have got it from an earlier secret.
    const hasSource = trace.frames.some((each) => each.step.reveals.length && !draws.has(each));
    if (!leak && hasSource && withSecret(report.pairs) === before && !subject.noSecrets) {
      const constants = constantsOf(pair);
      const isHidden = ({ undeclared }: Secret) =>
        Object.keys(report.hidden).some((field) => field.endsWith(`.${undeclared?.name}`));
      leak = await this.changeEach(search, constants.filter(isHidden));
      if (!this.undeclared?.path && withSecret(report.pairs) === 0) {
        this.undeclared = undeclaredSecret(pair, [...constants, ...secrets].slice(0, 30));
      }
    }
    thirds.forEach((fields, third) => {
      for (const field of fields) {
        const counts = report.hidden[field] ?? [0, 0, 0];
        report.hidden[field] = counts.with(third, (counts[third] as number) + 1);
      }
    });
    report.reveals = this.reveals.calls;
    return leak;
  }

  /** Fails a run that found no leak only because it tested too little. */
  conclude(): Finding | undefined {
    const { pairs, notes } = this.report;
    const all = withSecret(pairs);
    if (all === 0 && this.undeclared) return this.undeclared;
    if (all === 0) notes.push("No secrets: no draw and no choice is kept from anyone.");
    if (all - pairs.cutShort >= all * LEAST_FOLLOWED_SHARE) return undefined;
    const message =
      `Too few useful pairs: in ${pairs.cutShort} of ${all}, no move was legal in both matches ` +
      "once the secret was changed. Offer positions in place of secrets";
    return { check: "leaks", message, step: 0 };
  }

  private async changeEach(search: Search, secrets: Secret[]): Promise<Leak | undefined> {
    const { pair, chance } = search;
    const kinds = chance.shuffle([...new Set(secrets.map(({ kind }) => kind))]);
    const groups = kinds.map((kind) => secrets.filter((secret) => secret.kind === kind));
    const least = Math.max(this.work.pairs, groups.length);
    const found = withSecret(this.report.pairs);
    const end = pair.tried + this.work.steps;
    for (let made = 0; groups.length > 0; made++) {
      // If many pairs have found nothing to keep from anyone, more would be no different.
      const isOpen = made >= 3 * least && withSecret(this.report.pairs) === found;
      if (isOpen || (made >= least && pair.tried + made * PAIR_COST >= end)) break;
      const group = groups[made % groups.length] as Secret[];
      const leak = await this.follow(search, chance.pick(group), this.work.longest);
      if (leak) return this.earliest(search, group[0] as Secret, leak);
    }
    return undefined;
  }

  /** The same kind of secret often leaks the first time that it comes up, which is shorter to show. */
  private async earliest(search: Search, first: Secret, found: Leak): Promise<Leak> {
    let leak = found;
    search.asked = found.hook ? EARLIER_TRIES : 0;
    for (let tries = 0; tries < EARLIER_TRIES; tries++) {
      const other = await this.follow(search, first, leak.finding.step - first.frame.step.step);
      if (other && other.finding.step < leak.finding.step) leak = other;
    }
    return leak;
  }

  /** Makes one pair: changes a secret, plays on, and counts what was tested. */
  private async follow(search: Search, secret: Secret, longest: number): Promise<Leak | undefined> {
    const { pair, chance, thirds } = search;
    const { trace, telling } = pair;
    const { pairs } = this.report;
    const wanted = chance.pick(trace.viewers);
    const entry = secret.change(chance, wanted);
    const first = entry && pair.next(pair.start(secret.frame.before), entry);
    if (!first) return undefined;
    if (!first.finding && !holdsSecret(first)) {
      pairs.open++;
      return undefined;
    }
    const blind = watching(first);
    const focus = first.finding || blind.includes(wanted) ? wanted : chance.pick(blind);
    const last = first.finding ? first : steer(pair, first, focus, longest, chance);
    const stuck = last === first && !last.finding && !last.real.state.over;
    const told = pair.telling > telling || last.finding;
    pairs[stuck && !this.hasCommonMove(first) ? "cutShort" : told ? "useful" : "unseen"]++;
    if (last.finding) return { pair, point: last, finding: last.finding };

    const path = pathTo(last).filter(holdsSecret);
    for (const { real, twin } of path) {
      const third = Math.min(2, Math.floor((3 * (real.state.step - 1)) / trace.frames.length));
      addDiffering(trace.game.spec.shape, real.state, twin.state, thirds[third] as Set<string>);
    }
    return this.askHooks(search, path, focus);
  }

  private hasCommonMove({ real, twin }: Point): boolean {
    const offersIn = ({ holders }: Point["real"]) => holders.map((each) => each?.turn?.offers);
    return JSON.stringify(offersIn(real)) === JSON.stringify(offersIn(twin));
  }

  private async askHooks(search: Search, path: Point[], focus: Viewer): Promise<Leak | undefined> {
    const { pair, chance } = search;
    const turns = path.filter(({ real }) => focus !== null && real.holders[focus]?.turn);
    const turn = turns.length > 0 && search.asked-- > 0 ? [chance.pick(turns)] : [];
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
