import { filter } from "facedown";
import { Thing } from "facedown/kits/objects";

/** One card or a stack of them. Clients get nothing of the cards under the top one. */
export class Pile extends Thing {
  count = 0;
  /** Whether the top card is. */
  faceUp = false;
  /** The top card, as `facedown/kits/cards` numbers it. Carrying the pile does not show it. */
  @filter<Pile>((_, pile) => pile.faceUp) face = 0;
}
