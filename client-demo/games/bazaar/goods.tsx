import { type Goods, listOf } from "../../../schema/bazaar/goods.ts";
import { Ware } from "./art.tsx";
import { goodsText } from "./words.ts";

/** A few goods, with a picture for each. */
export function Wares({ of }: { of: Goods }) {
  return (
    <span class="bazaar-wares" role="img" aria-label={goodsText(of)} title={goodsText(of)}>
      {listOf(of).map((good, at) => (
        <Ware key={at} of={good} />
      ))}
    </span>
  );
}

/** Goods that are offered for others. */
export function Swap({ give, want }: { give: Goods; want: Goods }) {
  return (
    <span class="bazaar-swap">
      <Wares of={give} /> for <Wares of={want} />
    </span>
  );
}
