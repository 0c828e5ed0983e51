import type { RulesOf } from "facedown";
import type { Holdem } from "../../../schema/holdem.ts";
import { chipsText } from "../../pieces/amount.tsx";

/** A table's blinds, and its ante if it has one. */
export function stakesText({ smallBlind, bigBlind, ante }: RulesOf<Holdem>): string {
  const blinds = `Blinds ${chipsText(smallBlind)}/${chipsText(bigBlind)}`;
  return ante > 0 ? `${blinds} · Ante ${chipsText(ante)}` : blinds;
}
