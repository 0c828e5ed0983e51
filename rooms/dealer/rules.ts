import { defineGame, type Phase, positions } from "facedown";
import { type Dealer, dealer } from "../../schema/dealer.ts";
import { pack } from "../../schema/numero/cards.ts";
import { clears } from "../../schema/numero/centre.ts";
import { WINNING_SCORE } from "../../schema/numero/score.ts";
import { imagine } from "../numero/imagine.ts";
import { invariants } from "../numero/invariants.ts";
import { play } from "../numero/play.ts";
import { deal, NOBODY, type Round } from "../numero/round.ts";
import { layOut, scoreRound } from "../numero/table.ts";

/** The Numero solitaire. It ends when no take is left, and is won by its score. */
export const game = defineGame(dealer, {
  phases: {
    deal: {
      enter(context) {
        let round: Round;
        // About one deal in ten allows no take, and would be lost before it began.
        do round = deal(context.chance.shuffle(pack(context.rules.level)), 1);
        while (round.turn === NOBODY);
        layOut(context, round);
      },
      next: "play",
    },
    // In the solitaire it offers only the picks of a take.
    play: play as Phase<Dealer>,
    score: {
      enter(context) {
        const { deck, centre, seats } = context.state;
        const cleared = deck.length === 0 && clears(centre, []);
        const winnersBy = (scores: number[]) =>
          positions(scores, (score) => score >= WINNING_SCORE);
        scoreRound(context, winnersBy);
        const scores = seats.map(({ total }) => total);
        context.end({ winners: winnersBy(scores), scores, reason: cleared ? "cleared" : "stuck" });
      },
    },
  },
  invariants,
  imagine,
});
