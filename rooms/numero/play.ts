import { one, only, type Phase, type SeatContext } from "facedown";
import { withWilds } from "../../schema/numero/centre.ts";
import { choices } from "../../schema/numero/choices.ts";
import { draftAfter, type TurnPick } from "../../schema/numero/draft.ts";
import type { Numero } from "../../schema/numero/spec.ts";
import { nextMove } from "./bot.ts";
import { NOBODY, playPick, situationOf } from "./round.ts";
import { roundOf, store } from "./table.ts";

function pick(context: SeatContext<Numero>, picked: TurnPick): void {
  const { state, seat, player, emit, reveal } = context;
  const { centre, wentOut } = state;
  const round = roundOf(state);
  const turn = playPick(round, player.draft, picked);
  player.draft = draftAfter(player.draft, picked);
  if (!turn) {
    context.keepClock();
    return;
  }

  store(state, round);
  const { drawn, swept, ...played } = turn;
  const targets = played.wilds.map(
    ({ pile }, index) => withWilds(centre, played.wilds.slice(0, index))[pile]?.value ?? 0,
  );
  emit("played", { seat, ...reveal(played), targets, drawn: only(seat, reveal(drawn, seat)) });
  if (state.wentOut !== wentOut) emit("wentOut", { seat });
  if (swept.length > 0) emit("swept", { seat: state.lastTaker, cards: swept });
  // In the solitaire both of these follow from hidden cards.
  reveal(state.centre);
  if (reveal(round.turn === NOBODY)) context.endPhase();
}

/** The turns of a round, each a run of picks that only its player sees until it is whole. */
export const play: Phase<Numero> = {
  offers({ state, player }) {
    const { wild, take, build, discard, pile, ...endings } = choices(
      situationOf(roundOf(state)),
      player.draft,
    );
    return {
      take: { card: one(take) },
      build: { card: one(build) },
      discard: { card: one(discard) },
      wild: wild.map(({ card, piles }) => ({ card: one([card]), pile: one(piles) })),
      pile: { pile: one(pile) },
      ...endings,
    };
  },
  moves: {
    wild: (context, args) => pick(context, { name: "wild", ...args }),
    take: (context, args) => pick(context, { name: "take", ...args }),
    build: (context, args) => pick(context, { name: "build", ...args }),
    discard: (context, args) => pick(context, { name: "discard", ...args }),
    pile: (context, args) => pick(context, { name: "pile", ...args }),
    finish: (context) => pick(context, { name: "finish" }),
    cancel: (context) => pick(context, { name: "cancel" }),
    discardHand: (context) => pick(context, { name: "discardHand" }),
    pass: (context) => pick(context, { name: "pass" }),
  },
  timeout: ({ state, player }) => nextMove(state, player.draft),
  next: "score",
};
