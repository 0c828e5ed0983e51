import { attempt } from "../design/toasts.tsx";
import { chipsText } from "../pieces/amount.tsx";
import { client } from "../shell/identity.ts";
import { pollNow } from "../shell/polling.ts";
import type { Funds } from "./funds.ts";

const refill = () => client.colyseus.http.post("/me/refill").then(pollNow);

/** The way on for someone who is short of chips. */
export function Refill({ funds: { atTables } }: { funds: Funds }) {
  return (
    <>
      {atTables > 0 && (
        <p class="muted">
          You have {chipsText(atTables)} more <a href="#/wallet">at tables</a>.
        </p>
      )}
      <button type="button" class="button primary" onClick={() => attempt(refill)}>
        Ask the house for more chips
      </button>
    </>
  );
}
