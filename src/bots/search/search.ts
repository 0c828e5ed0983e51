import { type Chance, chanceAt, type Seed, Stream, seededChance } from "../../engine/chance.ts";
import { checksum } from "../../engine/checksum.ts";
import type { Game, Sight } from "../../engine/definition.ts";
import type { Input } from "../../engine/input.ts";
import type { Match } from "../../engine/match.ts";
import { type Move, type Offer, randomMove } from "../../engine/offers.ts";
import { isRefusal } from "../../engine/refusal.ts";
import { same } from "../../state/plain.ts";
import { without } from "./candidates.ts";
import { type Branch, Decision } from "./decision.ts";
import { payoffsOf, Scale } from "./payoffs.ts";
import { worldsOf } from "./worlds.ts";

/** How to search. It stops at whichever limit comes first. */
export interface Plan {
  seed: Seed;
  playouts: number;
  milliseconds: number;
  /** The names of moves that only lead back to where the seat was. */
  avoid: readonly string[];
}

const LONGEST_PLAYOUT = 500;
const DRAWS_PER_PLAYOUT = 2 ** 16;

/** Information-set Monte Carlo tree search. Each seat's choices are told apart by what it sees. */
class Search {
  readonly root: Decision;
  readonly scales: Scale[];
  private readonly decisions = new Map<number, Decision>();
  private readonly cursor = { draws: 0 };
  private readonly chance: Chance;
  private readonly imagine: () => Match;
  private readonly game: Game;
  private readonly seat: number;
  private readonly avoid: readonly string[];

  constructor(game: Game, sight: Sight, { seed, avoid }: Plan) {
    this.game = game;
    this.seat = sight.seat;
    this.avoid = avoid;
    this.root = new Decision(without(sight.offers, avoid));
    this.scales = sight.view.seats.map(() => new Scale());
    this.chance = seededChance(`moves/${seed}`);
    this.imagine = worldsOf(game, sight, chanceAt(new Stream(`worlds/${seed}`), this.cursor));
  }

  /** Plays one imagined match to the end of its round, and learns from how it came out. */
  playOut(): void {
    const path: [seat: number, Branch][] = [];
    const explore = (seat: number, decision: Decision) => {
      const branch = decision.explore(this.scales[seat] as Scale, this.chance);
      path.push([seat, branch]);
      return branch;
    };
    const first = explore(this.seat, this.root);
    // The nth try of every first move gets the same deal, so that luck favours none of them.
    this.cursor.draws = first.visits * DRAWS_PER_PLAYOUT;
    const match = this.imagine();
    let heard: number[] | undefined = this.scales.map((_, seat) => seat);
    let input: Input = { type: "move", seat: this.seat, bot: true, ...first.move };

    for (let length = 0; length < LONGEST_PLAYOUT; length++) {
      const step = match.apply(input);
      if (isRefusal(step)) {
        throw new Error(`"imagine" made a state that disagrees with the sight: ${step.message}`);
      }
      if (step.roundOver || match.state.over) break;
      heard = heard?.map((before, seat) =>
        step.events.length > 0 ? checksum([before, match.events(step, seat)]) : before,
      );
      const seat = match.position.holders.findIndex((holder) => holder?.turn);
      if (seat < 0) {
        if (match.position.stage !== "paused") break;
        input = { type: "resume" };
        continue;
      }
      const offers = without(match.turn(seat)?.offers ?? [], this.avoid);
      const known: Decision | undefined = heard && this.recall(match, seat, heard, offers);
      // From the first new decision on, play is random.
      if (!known) heard = undefined;
      const move = known ? explore(seat, known).move : randomMove(offers, this.chance);
      input = { type: "move", seat, bot: true, ...move };
    }
    this.learn(path, match);
  }

  /** The decision that a seat faces, if it was met before. It is known from now on. */
  private recall(match: Match, seat: number, heard: number[], offers: Offer[]) {
    const key = checksum([seat, heard[seat], match.sentView(seat), offers]);
    const known = this.decisions.get(key);
    // Two decisions can share a checksum.
    if (known && same(known.offers, offers)) return known;
    this.decisions.set(key, new Decision(offers));
    return undefined;
  }

  private learn(path: [seat: number, Branch][], match: Match): void {
    payoffsOf(this.game, match).forEach(({ win, lead }, seat) => {
      const scale = this.scales[seat] as Scale;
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

/** Chooses a move from a sight, on this thread. With no time limit, the plan alone decides it. */
export function search(game: Game, sight: Sight, plan: Plan): Move {
  const deadline = performance.now() + plan.milliseconds;
  const tree = new Search(game, sight, plan);
  let left = plan.playouts;
  do tree.playOut();
  while (--left > tree.root.margin && performance.now() < deadline);
  return tree.root.best(tree.scales[sight.seat] as Scale);
}
