import type { OwnMatch } from "facedown/client";
import { useState } from "preact/hooks";
import { Confirm } from "../design/confirm.tsx";
import { attempt } from "../design/toasts.tsx";
import { chipsText } from "../pieces/amount.tsx";
import { client, me, startOverAs } from "../shell/identity.ts";
import type { Funds } from "../wallet/funds.ts";
import { readLedger } from "../wallet/ledger.ts";
import { timeText } from "../wallet/wording.ts";

const { http } = client.colyseus;

/** Gives the code with which another device becomes this guest. */
export function Depart() {
  const [offer, setOffer] = useState<{ code: string; expiresAt: number }>();
  const ask = async () => setOffer((await http.post("/auth/transfer", { body: {} })).data);
  return (
    <section class="panel stack">
      <h2>Play on another device</h2>
      <p class="muted">
        On the other device, press your name, choose "Move to another device" and type a code from
        here. That device then has your name, matches and chips too. Whoever has the code can play
        as you, so give it to nobody.
      </p>
      <div role="status">
        {offer && (
          <p>
            <b class="account-code">{offer.code.match(/.{1,4}/g)?.join(" ")}</b>
            It works once, until {timeText(offer.expiresAt)}.
          </p>
        )}
      </div>
      <button type="button" class="button" onClick={() => attempt(ask)}>
        {offer ? "Get another code" : "Get a code"}
      </button>
    </section>
  );
}

/** What this guest has that a new one would not, in words, if they have anything. */
async function belongings(): Promise<string | undefined> {
  const [{ balance, atTables }, matches, ledger] = await Promise.all([
    client.get<Funds>("/me"),
    client.get<OwnMatch[]>("/me/matches?limit=1"),
    readLedger(2),
  ]);
  // Every guest's ledger starts with one entry, for the starting chips.
  if (matches.length === 0 && ledger.length < 2) return undefined;
  return `${matches.length > 0 ? "matches and " : ""}${chipsText(balance + atTables)} chips`;
}

/** Takes a code from another device, and becomes its guest. */
export function Arrive() {
  const [typed, setTyped] = useState("");
  const [atStake, setAtStake] = useState<string>();
  async function redeem() {
    const { data } = await http.post("/auth/redeem", { body: { code: typed } });
    startOverAs({ token: data.token, name: data.user.name });
  }
  function submit(event: Event) {
    event.preventDefault();
    void attempt(async () => {
      const owned = await belongings();
      if (owned) setAtStake(owned);
      else await redeem();
    });
  }
  return (
    <section class="panel stack">
      <h2>Come from another device</h2>
      <form class="invite" onSubmit={submit}>
        <label class="field">
          The code that it shows
          <input
            required
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            maxLength={40}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="button">
          Use the code
        </button>
      </form>
      {atStake && (
        <Confirm
          title="Replace the guest in this browser?"
          verb="Yes, replace"
          onConfirm={() => attempt(redeem)}
          onClose={() => setAtStake(undefined)}
        >
          Here you are <bdi>{me.value?.name}</bdi>, who has {atStake}. Those are not carried over,
          and this browser cannot get them back. To keep them, first move that guest to another
          device.
        </Confirm>
      )}
    </section>
  );
}
