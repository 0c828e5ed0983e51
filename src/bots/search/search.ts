import { type Chance, chanceAt, type Seed, Stream, seededChance } from "../../engine/chance.ts";
import { checksum } from "../../engine/checksum.ts";
import type { Game, Sight } from "../../engine/definition.ts";
import type { Input } from "../../engine/input.ts";
import type { Match } from "../../engine/match.ts";
import { type Move, type Offer, randomMove } from "../../engine/offers.ts";
import { isRefusal } from "../../engine/refusal.ts";
import { same } from "../../state/plain.ts";
import { nextToMove } from "../play.ts";
import { withoutMoves } from "./candidates.ts";
import { type Branch, Decision } from "./decision.ts";
import { LeadScale, payoffsOf } from "./payoffs.ts";
import { matchSampler } from "./worlds.ts";

/** The settings of one search. It stops at whichever limit comes first. */
export interface Plan {
  seed: Seed;
  playouts: number;
  milliseconds: number;
  /** The names of moves to leave out, such as `undo`. */
  avoid: readonly string[];
}

const MAX_PLAYOUT_STEPS = 500;
const DRAWS_PER_PLAYOUT = 2 ** 16;

/** Information-set Monte Carlo tree search. Each seat's nodes are keyed by what that seat sees. */
class Search {
  readonly root: Decision;
  readonly scales: LeadScale[];
  private readonly decisions = new Map<number, Decision>();
  private readonly cursor = { draws: 0 };
  private readonly chance: Chance;
  private readonly imagine: () => Match;

  constructor(
    private readonly game: Game,
    private readonly sight: Sight,
    private readonly plan: Plan,
  ) {
    const { seed, avoid } = plan;
    this.root = new Decision(withoutMoves(sight.offers, avoid));
    this.scales = sight.view.seats.map(() => new LeadScale());
    this.chance = seededChance(`moves/${seed}`);
    this.imagine = matchSampler(game, sight, chanceAt(new Stream(`worlds/${seed}`), this.cursor));
  }

  /** Plays one imagined match to the end of its round, and credits the moves that it tried. */
  playOut(): void {
    const path: [seat: number, Branch][] = [];
    const explore = (seat: number, decision: Decision) => {
      const branch = decision.explore(this.scales[seat] as LeadScale, this.chance);
      path.push([seat, branch]);
      return branch;
    };
    const first = explore(this.sight.seat, this.root);
    // The nth try of every first move gets the same deal, so that luck favours none of them.
    this.cursor.draws = first.visits * DRAWS_PER_PLAYOUT;
    const match = this.imagine();
    let eventHashes: number[] | undefined = this.scales.map((_, seat) => seat);
    let input: Input = { type: "move", seat: this.sight.seat, bot: true, ...first.move };

    for (let length = 0; length < MAX_PLAYOUT_STEPS; length++) {
      const step = match.apply(input);
      if (isRefusal(step)) {
        throw new Error(`"imagine" made a state that disagrees with the sight: ${step.message}`);
      }
      if (step.roundOver || match.state.over) break;
      eventHashes = eventHashes?.map((before, seat) =>
        step.events.length > 0 ? checksum([before, match.events(step, seat)]) : before,
      );
      const seat = nextToMove(match);
      if (seat === undefined) {
        if (match.position.stage !== "paused") break;
        input = { type: "resume" };
        continue;
      }
      const offers = withoutMoves(match.turn(seat)?.offers ?? [], this.plan.avoid);
      const known: Decision | undefined =
        eventHashes && this.findDecision(match, seat, eventHashes, offers);
      // From the first new decision on, play is random.
      if (!known) eventHashes = undefined;
      const move = known ? explore(seat, known).move : randomMove(offers, this.chance);
      input = { type: "move", seat, bot: true, ...move };
    }
    this.backpropagate(path, match);
  }

  /** The node for a seat's decision if it was visited before. If not, adds it for next time. */
  private findDecision(match: Match, seat: number, eventHashes: number[], offers: Offer[]) {
    const key = checksum([seat, eventHashes[seat], match.sentView(seat), offers]);
    const known = this.decisions.get(key);
    // Two decisions can share a checksum.
    if (known && same(known.offers, offers)) return known;
    this.decisions.set(key, new Decision(offers));
    return undefined;
  }

  private backpropagate(path: [seat: number, Branch][], match: Match): void {
    payoffsOf(this.game, match).forEach(({ win, lead }, seat) => {
      const scale = this.scales[seat] as LeadScale;
      if (lead !== undefined) scale.add(lead);
      for (const [mover, branch] of path) {
        if (mover !== seat) continue;
        branch.visits++;
        branch.wins += win;
        branch.leads += lead ?? scale.mean;
      }
    });
  }
}

/** Runs a search on this thread. With no time limit, one sight and plan always give one move. */
export function search(game: Game, sight: Sight, plan: Plan): Move {
  const deadline = performance.now() + plan.milliseconds;
  const tree = new Search(game, sight, plan);
  let left = plan.playouts;
  do tree.playOut();
  while (--left > tree.root.margin && performance.now() < deadline);
  return tree.root.best(tree.scales[sight.seat] as LeadScale);
}
