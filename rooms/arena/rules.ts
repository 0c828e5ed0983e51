import { defineGame, positions, seatAfter } from "facedown";
import { arena } from "../../schema/arena.ts";
import { pack } from "../../schema/numero/cards.ts";
import { imagine } from "../numero/imagine.ts";
import { invariants } from "../numero/invariants.ts";
import { play } from "../numero/play.ts";
import { deal } from "../numero/round.ts";
import { layOut, scoreRound } from "../numero/table.ts";

const highest = (scores: number[]) => positions(scores, (score) => score === Math.max(...scores));

/** Numero for two to four players: the highest total over the rounds takes the stakes. */
export const game = defineGame(arena, {
  phases: {
    deal: {
      enter(context) {
        const { state, rules, players, chance } = context;
        if (state.round > 1) state.leader = seatAfter(players, state.leader);
        layOut(context, deal(chance.shuffle(pack(rules.level)), players.length, state.leader));
      },
      next: "play",
    },
    play,
    score: {
      enter(context) {
        const { state, rules, resigned, end } = context;
        scoreRound(context, highest);
        if (state.round < rules.rounds) return;
        const scores = state.seats.map(({ total }) => total);
        const ranked = scores.map((total, seat) => (resigned.includes(seat) ? -Infinity : total));
        end({ winners: highest(ranked), scores });
      },
      pause: 5000,
      next: "deal",
    },
  },
  stake: (rules) => rules.stake,
  invariants,
  imagine,
});
