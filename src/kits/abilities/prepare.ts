import {
  type Chain,
  type ChainRules,
  newWork,
  note,
  type Replacement,
  type Task,
  type Trigger,
  type Work,
} from "./chain.ts";
import type { Answer, Question } from "./questions.ts";

/** Takes the first unprepared action one step on: dropped, replaced, asked about or ready. */
export function prepare<A, T extends Trigger<A>>(
  chain: Chain<A>,
  rules: ChainRules<A, T>,
  work: Work<A>,
  task: Task<A>,
  answer?: Answer,
): void {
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
