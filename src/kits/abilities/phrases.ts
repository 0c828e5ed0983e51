import type { Amount, Bounds, Condition, Filter, Reference, Subject, Target } from "./card-data.ts";
import type { Layer } from "./layers.ts";

const REFERENCE_TEXT: Record<Reference, string> = {
  self: "this card",
  you: "you",
  opponent: "your opponent",
  it: "it",
  cause: "the source",
  same: "the same target",
};

/** "a unit", "an enemy unit". */
export function withArticle(noun: string): string {
  return `${/^(?!uni|use|eu)[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
}

/** A subject and a verb phrase, made to agree: "you are healed", "this card is healed". */
export function agree(subject: string, phrase: string, plural = subject === "you"): string {
  const conjugated = phrase.replace(/^\S+/, (verb) => {
    if (verb === "be") return plural ? "are" : "is";
    if (plural) return verb;
    return verb === "have" ? "has" : withS(verb);
  });
  return `${subject} ${conjugated}`;
}

/** "enemy unit with force 2 or less", with no article. */
export function filterText(filter: Filter, plural = false): string {
  const noun = filter.kind ?? "card";
  const limits = Object.entries(filter.with ?? {}).map(
    ([stat, bounds]) => `${stat} ${boundsText(bounds)}`,
  );
  return [
    filter.other && "other",
    ...(filter.is ?? []),
    filter.side,
    plural ? withS(noun) : noun,
    limits.length > 0 && `with ${limits.join(" and ")}`,
    filter.zone && `in the ${filter.zone}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Any one of a subject: "another friendly unit". */
export function subjectText(subject: Subject): string {
  if (typeof subject === "string") return REFERENCE_TEXT[subject];
  return withArticle(filterText(subject)).replace(/^an other /, "another ");
}

/** "a chosen enemy unit", "2 random cards", "each unit". */
export function targetText(target: Target): string {
  if (typeof target === "string") return REFERENCE_TEXT[target];
  if (target.pick === "all") return `each ${filterText(target)}`;
  const { count = 1, pick, is = [] } = target;
  const picked = { ...target, is: [pick, ...is] };
  return count === 1 ? subjectText(picked) : `${count} ${filterText(picked, true)}`;
}

/** "the number of friendly units plus 1". */
export function amountText(amount: Amount, nested = false): string {
  if (typeof amount === "number") return String(amount);
  if (amount === "event") return "that amount";
  if ("count" in amount) return `the number of ${filterText(amount.count, true)}`;
  if ("stat" in amount) {
    const owner =
      amount.of === "you" ? "your" : amount.of === "it" ? "its" : `${REFERENCE_TEXT[amount.of]}'s`;
    return `${owner} ${amount.stat}`;
  }
  const parts = amount.of.map((part) => amountText(part, true));
  const joint = { sum: "plus", difference: "minus", product: "times", min: "and", max: "and" }[
    amount.op
  ];
  const lead =
    amount.op === "min" ? "the least of " : amount.op === "max" ? "the greatest of " : "";
  const text = lead + parts.join(` ${joint} `);
  return nested ? `(${text})` : text;
}

/** "your honor is 10 or more". */
export function conditionText(condition: Condition, nested = false): string {
  if ("amount" in condition) return `${amountText(condition.amount)} is ${boundsText(condition)}`;
  const [parts, joint] = "all" in condition ? [condition.all, " and "] : [condition.any, " or "];
  const text = parts.map((part) => conditionText(part, true)).join(joint);
  return nested ? `(${text})` : text;
}

/** "each friendly unit gets +1 force". */
export function changeText(
  does: (verb: string) => string,
  stat: string,
  layer: Layer,
  amount: string,
): string {
  if (layer === "set") return `${does("have")} ${stat} set to ${amount}`;
  if (layer === "multiply") return `${does("have")} ${stat} multiplied by ${amount}`;
  return `${does("get")} ${amount.startsWith("-") ? "" : "+"}${amount} ${stat}`;
}

function boundsText({ atLeast, atMost }: Bounds): string {
  if (atMost === undefined) return `${atLeast} or more`;
  if (atLeast === undefined) return `${atMost} or less`;
  return atLeast === atMost ? `${atLeast}` : `from ${atLeast} to ${atMost}`;
}

/** The ending of a regular plural, which is also that of a verb's third person. */
function withS(word: string): string {
  if (/[^aeiou]y$/.test(word)) return `${word.slice(0, -1)}ies`;
  return /(s|x|z|ch|sh|[dgr]o)$/.test(word) ? `${word}es` : `${word}s`;
}
