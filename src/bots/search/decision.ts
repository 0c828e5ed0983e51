import type { Chance } from "../../engine/chance.ts";
import { type Move, type Offer, randomMove } from "../../engine/offers.ts";
import { same } from "../../state/plain.ts";
import { candidates } from "./candidates.ts";
import type { LeadScale } from "./payoffs.ts";

const EXPLORATION = 0.7;
const VISITS_PER_NEW_MOVE = 50;

/** A move at a decision, with its visit count and the sums of its seat's payoffs. */
export interface Branch {
  move: Move;
  visits: number;
  wins: number;
  leads: number;
}

const branchOf = (move: Move): Branch => ({ move, visits: 0, wins: 0, leads: 0 });
const meanValue = ({ visits, wins, leads }: Branch, unit: number) => (wins + leads / unit) / visits;

/** An information set: all the positions that a seat with a move to make cannot tell apart. */
export class Decision {
  private branches: Branch[] = [];
  private visits = 0;

  constructor(readonly offers: Offer[]) {}

  /** The move to try next: one with too few visits, or else the highest upper confidence bound. */
  explore({ unit }: LeadScale, chance: Chance): Branch {
    if (this.visits === 0) this.branches = candidates(this.offers, chance).map(branchOf);
    if (++this.visits % VISITS_PER_NEW_MOVE === 0) {
      const move = randomMove(this.offers, chance);
      if (!this.branches.some((known) => same(known.move, move)))
        this.branches.push(branchOf(move));
    }
    const exploration = EXPLORATION * Math.sqrt(Math.log(this.visits));
    // Each move gets a growing minimum of visits, so a few unlucky playouts cannot rule it out.
    const minVisits = Math.sqrt(this.visits / this.branches.length);
    return this.highest((branch) =>
      branch.visits < minVisits
        ? Number.MAX_SAFE_INTEGER - branch.visits
        : meanValue(branch, unit) + exploration / Math.sqrt(branch.visits),
    );
  }

  /** The move that was tried most, and of several such the one that did best. */
  best({ unit }: LeadScale): Move {
    const most = this.highest(({ visits }) => visits).visits;
    return this.highest((branch) => (branch.visits === most ? meanValue(branch, unit) : -Infinity))
      .move;
  }

  /** By how many visits the most tried move is ahead of the next. */
  get margin(): number {
    const [first = 0, second = 0] = this.branches.map(({ visits }) => visits).sort((a, b) => b - a);
    return first - second;
  }

  private highest(measure: (branch: Branch) => number): Branch {
    let best = this.branches[0] as Branch;
    let highest = -Infinity;
    for (const branch of this.branches) {
      const measured = measure(branch);
      if (measured > highest) [best, highest] = [branch, measured];
    }
    return best;
  }
}
