import { type Card, numberOf } from "../../schema/numero/cards.ts";
import { clears, type Pile, type WildPlay, withWilds } from "../../schema/numero/centre.ts";
import { choices, type Situation } from "../../schema/numero/choices.ts";
import { type Draft, emptyDraft, picksOf, type TurnPick } from "../../schema/numero/draft.ts";
import { CLEAR_BONUS } from "../../schema/numero/score.ts";

// Stored time-outs replay through `greedyPicks`: changing its picks needs a new version.

/** Some piles of the centre, and the points that they are worth. */
interface Haul {
  piles: number[];
  worth: number;
}

type Plan = Draft & Haul;

/**
 * A greedy turn as its run of picks: the richest take that it finds, or else the richest build, or
 * else a discard. It always takes when that is possible. Empty only when a solitaire is over.
 */
export function greedyPicks(situation: Situation): TurnPick[] {
  const offered = choices(situation, emptyDraft());
  const plan = takeWithWilds(situation, []) ?? richest(builds(situation, offered.build));
  if (plan) return [...picksOf(plan), { name: "finish" }];

  // A high card is of use in the fewest of the next player's sums.
  const [card] = offered.discard.toSorted((a, b) => numberOf(b) - numberOf(a));
  if (card !== undefined) return [{ name: "discard", card }];
  if (offered.discardHand) return [{ name: "discardHand" }];
  return offered.pass ? [{ name: "pass" }] : [];
}

/** Adds one wild card at a time, for as long as that gains points or no take has been found. */
function takeWithWilds(situation: Situation, wilds: WildPlay[]): Plan | undefined {
  // A last play offers only the wild cards that still lead to a take.
  const mode = situation.mode === "open" ? "last" : situation.mode;
  const longer = choices({ ...situation, mode }, { ...emptyDraft(), wilds }).wild.flatMap(
    ({ card, piles }) => piles.map((pile) => [...wilds, { card, pile }]),
  );
  const now = take(situation, wilds);
  const then = richest(longer.flatMap((more) => take(situation, more) ?? []));
  if (now && (!then || then.worth <= now.worth)) return now;
  const next = then?.wilds ?? longer[0];
  return next && takeWithWilds(situation, next);
}

function take(situation: Situation, wilds: WildPlay[]): Plan | undefined {
  const centre = withWilds(situation.centre, wilds);
  return richest(
    situation.hand.flatMap((card): Plan[] => {
      const piles: number[] = [];
      let worth = 0;
      for (;;) {
        const group = richestGroup(centre, piles, numberOf(card));
        if (!group) break;
        piles.push(...group.piles);
        worth += group.worth;
      }
      if (clears(centre, piles)) worth += CLEAR_BONUS;
      return piles.length > 0 ? [{ wilds, play: "take", card, piles, worth }] : [];
    }),
  );
}

function builds({ hand, centre }: Situation, cards: readonly Card[]): Plan[] {
  return cards.flatMap((card) =>
    hand.flatMap((answer): Plan[] => {
      const group = richestGroup(centre, [], numberOf(answer) - numberOf(card));
      return group ? [{ wilds: [], play: "build", card, ...group }] : [];
    }),
  );
}

/** Of the groups of untaken piles that add up to a total, the one with the most cards. */
function richestGroup(
  centre: readonly Pile[],
  taken: readonly number[],
  total: number,
): Haul | undefined {
  if (total <= 0) return undefined;
  const best: (Haul | undefined)[] = [{ piles: [], worth: 0 }];
  centre.forEach(({ cards, value }, index) => {
    if (value === 0 || taken.includes(index)) return;
    for (let sum = total; sum >= value; sum--) {
      const rest = best[sum - value];
      if (rest && rest.worth + cards.length > (best[sum]?.worth ?? 0)) {
        best[sum] = { piles: [...rest.piles, index], worth: rest.worth + cards.length };
      }
    }
  });
  return best[total];
}

function richest(plans: readonly Plan[]): Plan | undefined {
  return plans.toSorted((a, b) => b.worth - a.worth)[0];
}
