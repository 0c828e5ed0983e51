import { useState } from "preact/hooks";
import type { Kart } from "../../../schema/poker-mario-kart.ts";
import type { TableProps } from "../../page.ts";

/** The positions that the viewer has picked in the bag or the hand, in order. */
export interface Picks {
  /** The move that they are for, while it is open or sealed. */
  move: string | undefined;
  list: number[];
  /** Whether a position can be picked or put back now. */
  allows(position: number): boolean;
  toggle(position: number): void;
}

/** Keeps the picks of the open turn. Once they are sealed, they are the server's. */
export function usePicks({ turn, chosen }: TableProps<Kart>): Picks {
  const [draft, setDraft] = useState({ turn: -1, list: [] as number[] });
  const offer = turn?.offers[0];
  const [choice] = Object.values(offer?.args ?? {});
  const sealed = Object.values(chosen?.args ?? {})[0] as number[] | undefined;
  const list = sealed ?? (draft.turn === turn?.id ? draft.list : []);
  return {
    move: offer?.name ?? chosen?.name,
    list,
    allows: (at) => choice?.kind === "some" && (list.includes(at) || list.length < choice.max),
    toggle(at) {
      const next = list.includes(at) ? list.filter((other) => other !== at) : [...list, at];
      if (turn) setDraft({ turn: turn.id, list: next });
    },
  };
}
