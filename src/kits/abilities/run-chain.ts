import {
  type Answer,
  type Chain,
  type ChainRules,
  type ExtraTimes,
  newWork,
  note,
  type Question,
  type Replacement,
  type Task,
  type TraceLine,
  type Trigger,
  type Work,
} from "./chain.ts";

/** How many actions a chain may take unless the rules say otherwise. */
export const DEFAULT_BUDGET = 1000;

/** Starts a chain, and resolves it until nothing is left, a seat must answer or the game ends. */
export function runChain<A, T extends Trigger<A>>(chain: Chain<A>, rules: ChainRules<A, T>): void {
  if (chain.pending) throw new Error(`Seat ${chain.pending.seat} has a question to answer first.`);
  if (!chain.ended) Object.assign(chain, { trace: [], spent: 0 });
  advance(chain, rules);
}

/** Answers the pending question, and goes on with the same chain. */
export function answerChain<A, T extends Trigger<A>>(
  chain: Chain<A>,
  rules: ChainRules<A, T>,
  answer: Answer,
): void {
  const work = chain.stack.at(-1);
  if (!chain.pending || !work) throw new Error("No question is pending.");
  chain.pending = null;
  prepare(chain, rules, work, answer);
  advance(chain, rules);
}

function advance<A>(chain: Chain<A>, rules: ChainRules<A>): void {
  const budget = rules.budget ?? DEFAULT_BUDGET;
  while (!chain.pending && !chain.ended) {
    const work = chain.stack.at(-1);
    if (chain.spent > budget) {
      chain.ended = { losers: [], endless: true };
      note(chain, { depth: 0, kind: "end", text: `The chain ran past ${budget} actions: a draw.` });
    } else if (work) {
      const [task] = work.preparing;
      if (work.reason) {
        const lapsed = task && rules.possible?.(task.action) === false;
        note(chain, lapsed ? { ...work.reason, kind: "cancelled" } : work.reason);
        work.reason = null;
      }
      if (task) prepare(chain, rules, work);
      else perform(chain, rules, work);
    } else if (!startNext(chain, rules)) return;
  }
  if (chain.ended) Object.assign(chain, { stack: [], queue: [] });
}

/** Between outermost actions: the checks, then the end of the game, then whatever waits. */
function startNext<A>(chain: Chain<A>, rules: ChainRules<A>): boolean {
  const due = rules.check?.() ?? [];
  if (due.length > 0) {
    const reason: TraceLine = { depth: 0, kind: "check", text: "Once the action is over:" };
    chain.stack.push({ ...newWork(due, 1), reason });
    return true;
  }
  const losers = rules.losers?.() ?? [];
  if (losers.length > 0) {
    chain.ended = { losers, endless: false };
    note(chain, { depth: 0, kind: "end", text: "The game is over." });
    return true;
  }
  const next = chain.queue.shift();
  if (next) chain.stack.push(next);
  return next !== undefined;
}

/** Takes the first unprepared action one step on: dropped, replaced, asked about or ready. */
function prepare<A>(chain: Chain<A>, rules: ChainRules<A>, work: Work<A>, answer?: Answer) {
  const task = work.preparing[0] as Task<A>;
  if (rules.possible?.(task.action) === false) {
    const text = rules.describe(task.action);
    if (text) note(chain, { depth: work.depth, kind: "cancelled", text });
    work.preparing.shift();
    return;
  }
  const options = (rules.replacements?.(task.action) ?? []).filter(
    ({ key }) => !task.replacedBy.includes(key),
  );
  const [first] = options;
  if (first) {
    const chosen =
      options.length === 1 ? first : options.find(({ key }) => key === answer?.args.first);
    if (!chosen) {
      chain.pending = whichFirst(first.chooser, options);
      return;
    }
    note(chain, { depth: work.depth, kind: "replacement", text: chosen.text });
    const instead = newWork(chosen.apply(), work.depth, [...task.replacedBy, chosen.key]);
    work.preparing.splice(0, 1, ...instead.preparing);
    chain.spent += 1;
    return;
  }
  if (answer) task.answers.push(answer);
  chain.pending = rules.ask?.(task.action, task.answers) ?? null;
  if (!chain.pending) work.ready.push(...work.preparing.splice(0, 1));
}

function whichFirst(seat: number, options: Replacement<unknown>[]): Question {
  return {
    seat,
    prompt: "Which of these applies first?",
    offers: [
      { name: "order", args: { first: { kind: "one", of: options.map(({ key }) => key) } } },
    ],
    labels: Object.fromEntries(options.map(({ key, text }) => [key, text])),
  };
}

function perform<A>(chain: Chain<A>, rules: ChainRules<A>, work: Work<A>) {
  chain.stack.pop();
  // Empty work counts too, or a check whose action is always cancelled would never end.
  chain.spent += Math.max(1, work.ready.length);
  const actions = work.ready.map((task) => task.action);
  const extras = rules.extraTimes?.(actions) ?? [];
  const collect = rules.watch?.(actions);
  const height = chain.stack.length;
  const done: A[] = [];
  const steps: Work<A>[] = [];
  for (const { action, answers, replacedBy } of work.ready) {
    if (rules.possible?.(action) === false) continue;
    const text = rules.describe(action);
    if (text) note(chain, { depth: work.depth, kind: "action", text });
    for (const step of rules.perform(action, answers) ?? []) {
      steps.push(newWork(step, work.depth + (text ? 1 : 0), replacedBy));
    }
    done.push(action);
  }
  const addedOnTop = chain.stack.splice(height);
  const triggered = reactions(collect?.(done) ?? [], extras, work.depth + 1);
  for (const next of [...steps, ...triggered].reverse()) chain.stack.push(next);
  for (const next of addedOnTop) chain.stack.push({ ...next, depth: work.depth + 1 });
}

/** The one place where triggers are ordered and given their extra times. */
function reactions<A>(
  triggers: Trigger<A>[],
  extras: ExtraTimes<Trigger<A>>[],
  depth: number,
): Work<A>[] {
  return triggers
    .toSorted((a, b) => b.priority - a.priority || a.order - b.order)
    .flatMap((trigger) => {
      const reasons: TraceLine[] = [{ depth, kind: "trigger", text: trigger.text }];
      for (const { source, times } of extras.filter((extra) => extra.covers(trigger))) {
        const text = `Again, because of ${source}. ${trigger.text}`;
        for (let time = 0; time < times; time++) reasons.push({ depth, kind: "extra", text });
      }
      return reasons.map((reason) => ({ ...newWork<A>(trigger.action, depth + 1), reason }));
    });
}
