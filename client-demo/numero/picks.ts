import { type Card, isWild } from "../../schema/numero/cards.ts";
import { emptyDraft } from "../../schema/numero/draft.ts";
import type { Numero } from "../../schema/numero/spec.ts";
import type { TableProps } from "../page.ts";
import { useTurn } from "../pieces/use-turn.ts";

/** What a number card can be played as. */
export const PLAYS = ["take", "build", "discard"] as const;

const CONTROLS = [
  ".numero-prompt .primary",
  ".numero-centre button",
  ".numero-hand button",
  ".numero-prompt button",
];

/** Reads the open turn's offers as things to press, and makes the pick that each stands for. */
export function usePicks(table: TableProps<Numero>) {
  const { turn, seat, move } = table;
  const open = useTurn(table, CONTROLS);
  const { piece: card, hold, send } = open;

  /** The values that offers of a name allow for an argument, with one card if it is given. */
  function allowed(name: string, argument: "card" | "pile", withCard?: Card): unknown[] {
    return (turn?.offers ?? []).flatMap(({ name: offered, args }) => {
      const [cards, values] = [args.card, args[argument]].map((choice) =>
        choice?.kind === "one" ? choice.of : [],
      );
      const fits = offered === name && (withCard === undefined || cards?.includes(withCard));
      return fits ? (values ?? []) : [];
    });
  }
  const playsOf = (held: Card) => PLAYS.filter((play) => allowed(play, "card").includes(held));
  const wild = card !== undefined && isWild(card) ? card : undefined;

  return {
    ...open,
    draft: table.state.seats[seat ?? -1]?.draft ?? emptyDraft(),
    /** The wild card that is in the air, waiting for a pile. */
    wild,
    playsOf,
    allowsCard: (held: Card) => playsOf(held).length > 0 || allowed("wild", "card").includes(held),
    allowsPile: (pile: number) =>
      allowed(wild === undefined ? "pile" : "wild", "pile", wild).includes(pile),
    pickCard(held: Card) {
      // Where a take is the only play, there is nothing to ask.
      if (playsOf(held).join() === "take") void send(() => move("take", { card: held }));
      else hold(held === card ? undefined : held);
    },
    pickPile: (pile: number) =>
      send(() =>
        wild === undefined ? move("pile", { pile }) : move("wild", { card: wild, pile }),
      ),
  };
}

/** What `usePicks` gives. */
export type Picks = ReturnType<typeof usePicks>;
