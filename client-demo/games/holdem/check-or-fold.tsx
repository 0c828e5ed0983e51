import type { Session } from "facedown/client";
import type { Holdem } from "../../../schema/holdem.ts";
import type { TableProps } from "../../page.ts";
import { usePlan } from "../../slow/use-plan.ts";

const STREETS = ["preflop", "flop", "turn", "river"];

interface Props {
  table: TableProps<Holdem>;
  session: Session<Holdem>;
}

/** A box that answers the viewer's next turn of this hand, even if they have closed the page. */
export function CheckOrFold({ table: { state, seat, turn }, session }: Props) {
  const [plan, setPlan] = usePlan(session);
  const own = state.seats[seat ?? -1];
  const mayBet = own && own.cardCount > 0 && !own.allIn && STREETS.includes(state.phase);
  if (!plan && (turn || !mayBet || state.awards.length > 0)) return null;
  return (
    <label class="holdem-auto">
      <input
        type="checkbox"
        checked={plan !== undefined}
        onChange={() => setPlan(plan ? [] : [{ name: "check" }, { name: "fold" }])}
      />
      Check or fold
    </label>
  );
}
