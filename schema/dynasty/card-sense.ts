import type { z } from "facedown";
import type { Ability } from "facedown/kits/abilities";

interface Draft {
  type: string;
  legacy: boolean;
  stats?: Record<string, number>;
  abilities?: Ability[];
}

/** Refuses a well-formed card that Dynasty's rules could not play as it reads. */
export function checkSense(card: Draft, context: z.RefinementCtx): void {
  const { type, legacy, stats = {}, abilities = [] } = card;
  const expect = (holds: boolean, path: (string | number)[], what: string) => {
    if (!holds) context.addIssue({ code: "custom", path, message: `expected ${what}` });
  };
  const recruited = type === "personality" || type === "holding";
  expect(recruited || !legacy, ["legacy"], "Legacy only on a personality or a holding");
  if (type === "personality") {
    expect((stats.health ?? 0) > 0, ["stats", "health"], "a health of 1 or more");
  }
  if (type === "strategy") {
    const [first, second] = abilities;
    const plain = first?.type === "action" && !first.cost && !first.oncePer && !second;
    expect(plain, ["abilities"], 'one "action" with no "cost" or "oncePer" on a strategy');
  }
  abilities.forEach((ability, index) => {
    if (!("effects" in ability)) return;
    ability.effects?.forEach(({ zone }, at) => {
      const path = ["abilities", index, "effects", at, "zone"];
      expect(zone !== "provinces", path, "another zone, since only the rules fill provinces");
    });
  });
}
