import type { EventOf, Spec } from "facedown";
import { useRef } from "preact/hooks";
import type { GamePage, TableProps } from "../page.ts";

interface Props<S extends Spec> {
  table: TableProps<S>;
  describe: GamePage<S>["describe"];
  /** Said in place of the news. */
  advice?: string | undefined;
}

/** The latest line of the log, beside the surface: on a phone the log itself is out of sight. */
export function Status<S extends Spec>({ table, describe, advice }: Props<S>) {
  const { played, state, seat, session } = table;
  const names = state.seats.map(({ name }) => name);
  const told = (event: EventOf<S>) => describe(event, names, seat, played) || [];
  const latest = useRef("");
  const news = played.flatMap(told).join(" ");
  // A replay can jump, so there it is the step's own.
  if (news || !session) latest.current = news;
  return (
    <p class={advice ? "surface-status advice" : "surface-status"}>{advice ?? latest.current}</p>
  );
}
