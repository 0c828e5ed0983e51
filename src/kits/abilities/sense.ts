import type { Ability } from "./card-data.ts";
import type { Effect } from "./effect.ts";
import type { Problem } from "./problems.ts";

type Path = Problem["path"];

/** The places where a well-formed ability says something that could never work. */
export function senseless(ability: Ability, effects: readonly Effect[]): Problem[] {
  const faults: Problem[] = [];
  const expected = (path: Path, what: string) => faults.push({ path, message: `expected ${what}` });
  const reacts = ability.type === "trigger" || ability.type === "replacement";
  if (reacts) {
    const { on, amount } = effects.find(({ name }) => name === ability.when) ?? {};
    const onPlayer = ability.to === "you" || ability.to === "opponent";
    if (on === (onPlayer ? "card" : "player")) {
      const wanted = onPlayer ? '"self" or a filter' : '"you" or "opponent"';
      expected(["to"], `${wanted}, since "${ability.when}" happens to a ${on}`);
    }
    if (ability.type === "replacement" && ability.amount !== undefined && !amount) {
      expected(["amount"], `no amount, since "${ability.when}" has none`);
    }
  }
  for (const [path, word] of words(ability, [])) {
    if (!reacts && ["it", "cause", "event"].includes(word)) {
      expected(path, `"${word}" only in a trigger or replacement`);
    }
    if (word === "same" && !(path[0] === "effects" && Number(path[1]) > 0)) {
      expected(path, '"same" only after another effect');
    }
  }
  return faults;
}

/** Every string that stands where a reference or an amount can. */
function words(data: unknown, path: Path): [Path, string][] {
  if (typeof data === "string") {
    const field = path.findLast((key) => typeof key === "string");
    return ["to", "of", "amount", "times"].includes(field ?? "") ? [[path, data]] : [];
  }
  if (typeof data !== "object" || data === null || path[0] === "cost") return [];
  return Object.entries(data).flatMap(([key, value]) =>
    words(value, [...path, Array.isArray(data) ? Number(key) : key]),
  );
}
