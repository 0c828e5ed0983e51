import type { Offer } from "facedown";
import { useState } from "preact/hooks";
import { GOODS, type Goods } from "../../../schema/bazaar/goods.ts";
import { type Deal, MAX_GOODS_A_SIDE } from "../../../schema/bazaar.ts";
import { Dialog } from "../../design/dialog.tsx";
import { couldFit, type Draft, isComplete } from "../../pieces/filling.ts";
import { Stepper } from "../../pieces/stepper.tsx";
import { Ware } from "./art.tsx";
import { Wares } from "./goods.tsx";

interface Props {
  title: string;
  offers: Offer[];
  /** What the viewer holds, and is after. */
  goods: Goods;
  goal: Goods;
  onSend(deal: Deal): void;
  onClose(): void;
}

const SIDES = [
  ["give", "to give"],
  ["want", "to get"],
] as const;

/** A dialog in which a proposal or a counter-offer is put together. */
export function DealDialog({ title, offers, goods, goal, onSend, onClose }: Props) {
  const [deal, setDeal] = useState<Deal>({ give: {}, want: {} });
  function send(event: Event) {
    event.preventDefault();
    onClose();
    onSend(deal);
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="bazaar-deal" onSubmit={send}>
        <span class="muted">You have</span>
        <b>Give</b>
        <b>Get</b>
        {GOODS.map((good) => [
          <span key={good} class="bazaar-held">
            <Ware of={good} />
            {goods[good]} {good}
          </span>,
          SIDES.map(([side, label]) => {
            const count = deal[side][good] ?? 0;
            const at = (next: number) => ({ ...deal, [side]: { ...deal[side], [good]: next } });
            return (
              <Stepper
                key={side}
                label={`${good} ${label}`}
                value={count}
                canRise={couldFit(offers, { ...at(count + 1) } as Draft)}
                onChange={(next) => setDeal(at(next))}
              />
            );
          }),
        ])}
        <p class="muted">
          Your order is <Wares of={goal} />. Give and get 1 to {MAX_GOODS_A_SIDE} goods each.
        </p>
        <button
          type="submit"
          class="button primary"
          disabled={!isComplete(offers, { ...deal } as Draft)}
        >
          Make the offer
        </button>
      </form>
    </Dialog>
  );
}
