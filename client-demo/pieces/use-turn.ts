// For a table whose turn is a run of small moves.
import type { EventOf, Spec } from "facedown";
import { useEffect, useRef, useState } from "preact/hooks";
import type { TableProps } from "../page.ts";

/**
 * Guards the open turn. Give `ref` to the table: when a move takes the focus away with its control,
 * the first enabled match of `controls` gets it.
 */
export function useTurn({ turn }: Pick<TableProps, "turn">, controls: readonly string[]) {
  const ref = useRef<HTMLDivElement>(null);
  const [busy, setBusy] = useState(false);
  const [held, setHeld] = useState<{ turn?: number; piece?: number }>({});
  const piece = turn && held.turn === turn.id ? held.piece : undefined;

  useEffect(() => {
    if (!turn || !document.activeElement?.matches("body, :disabled")) return;
    const found = controls.map((one) => ref.current?.querySelector<HTMLElement>(`${one}:enabled`));
    found.find(Boolean)?.focus({ preventScroll: true });
  }, [turn?.id, piece]);

  return {
    ref,
    busy,
    /** The piece that the viewer has picked up for this decision. The server knows nothing of it. */
    piece,
    hold: (next: number | undefined) => setHeld({ turn: turn?.id, piece: next }),
    offers: (name: string) => turn?.offers.some((offer) => offer.name === name) ?? false,
    /** Makes moves, unless some are on their way, so that two runs of them never mix. */
    async send(moves: () => Promise<unknown>): Promise<void> {
      if (busy) return;
      setBusy(true);
      await moves().finally(() => setBusy(false));
    },
  };
}

/** What `useTurn` gives. */
export type OpenTurn = ReturnType<typeof useTurn>;

/** The round's latest event of some kind. A replay can jump, so there it is the step's own. */
export function useLatest<S extends Spec, E extends EventOf<S>>(
  { played, session, state }: TableProps<S>,
  wanted: (event: EventOf<S>) => event is E,
): E | undefined {
  const kept = useRef<{ event?: E; round?: number }>({});
  const event = played.findLast(wanted);
  if (event || !session) kept.current = { event, round: state.round };
  return kept.current.round === state.round ? kept.current.event : undefined;
}
