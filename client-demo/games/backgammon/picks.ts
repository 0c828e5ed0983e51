import { isRefusal } from "facedown";
import type { Step } from "../../../schema/backgammon/steps.ts";
import { positionOf } from "../../../schema/backgammon/table.ts";
import type { Backgammon } from "../../../schema/backgammon.ts";
import type { TableProps } from "../../page.ts";
import { useTurn } from "../../pieces/use-turn.ts";
import { routesFrom } from "./routes.ts";

const CONTROLS = [".backgammon-prompt .primary", ".backgammon-place.target", ".backgammon-place"];

/** The checker that the viewer has picked up, and where it can go. */
export function usePicks(table: TableProps<Backgammon>) {
  const { turn, state, move } = table;
  const open = useTurn(table, CONTROLS);
  const sources = (turn?.offers ?? []).flatMap(({ args: { from } }) =>
    from?.kind === "one" ? from.of.map(Number) : [],
  );
  // With one checker to move, as from the bar, it is picked up already.
  const from = sources.length === 1 ? sources[0] : open.piece;
  const routes =
    from === undefined
      ? new Map<number, Step[]>()
      : routesFrom(positionOf(state, state.active), state.unplayed, from);

  async function follow(route: Step[]): Promise<void> {
    for (const step of route) {
      if (isRefusal(await move("move", { from: step.from, to: step.to }))) return;
    }
  }
  function press(place: number): void {
    const route = routes.get(place);
    if (route) void open.send(() => follow(route));
    else open.hold(place === from ? undefined : place);
  }
  return { ...open, sources, from, routes, press };
}

/** What `usePicks` gives. */
export type Picks = ReturnType<typeof usePicks>;
