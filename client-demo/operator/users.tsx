import type { OwnMatch } from "facedown/client";
import { useState } from "preact/hooks";
import { saveJson } from "../design/save.ts";
import { toast } from "../design/toasts.tsx";
import { change, request, userPath } from "./api.ts";
import { Command, Form } from "./controls.tsx";
import { MatchLine } from "./matches.tsx";
import { List, momentText, Read } from "./read.tsx";

interface Found {
  id: string;
  name: string | null;
}

interface Standing extends Found {
  accounts: string[];
  banned: boolean;
  muted: boolean;
  balance: number;
  atTables: number;
}

const NO_NAME = "Has never sat down";

/** Finds users by name or by id. */
export function Users() {
  const [text, setText] = useState("");
  return (
    <section class="panel stack">
      <h2>Users</h2>
      <Form verb="Search" send={(field) => setText(field("search"))}>
        <label class="field">
          A user's id, or the start of their name
          <input name="search" required autocomplete="off" />
        </label>
      </Form>
      {text && (
        <List<Found>
          key={text}
          path={`users?search=${encodeURIComponent(text)}`}
          none={`Nobody has sat down under a name that starts with “${text}”.`}
        >
          {({ id, name }) => (
            <>
              <a href={`#/${userPath(id)}`}>
                <bdi>{name ?? NO_NAME}</bdi>
              </a>
              <code>{id}</code>
            </>
          )}
        </List>
      )}
    </section>
  );
}

/** A guest's only way back after their tokens are revoked. */
function NewToken({ token }: { token: string }) {
  const [offer, setOffer] = useState<{ code: string; expiresAt: number }>();
  const ask = async () =>
    setOffer(await (await request("POST", "../auth/transfer", {}, token)).json());
  return (
    <div class="stack">
      <label class="field">
        Their new token, which is shown only now
        <input readOnly value={token} />
      </label>
      <div class="row">
        <Command label="Make a code for their device" run={ask} />
        {offer && (
          <p role="status">
            <code>{offer.code}</code> works once, until {momentText(offer.expiresAt)}.
          </p>
        )}
      </div>
    </div>
  );
}

function Tools({ user: { id, banned, muted } }: { user: Standing }) {
  const path = userPath(id);
  const [token, setToken] = useState<string>();
  async function revoke() {
    setToken((await change<{ token?: string }>("DELETE", `${path}/tokens`)).token);
    return "Their tokens are revoked.";
  }
  async function adjust(field: (name: string) => string, key: string) {
    const amount = Number(field("amount"));
    await change("POST", `${path}/chips`, { amount, key });
    toast(`${amount > 0 ? "Gave" : "Took"} ${Math.abs(amount)} chips.`);
  }
  return (
    <>
      <div class="row">
        <Command
          label={banned ? "Lift the ban" : "Ban"}
          warning={banned ? undefined : "They are cut off at once, and their clocks run on."}
          run={() => change(banned ? "DELETE" : "POST", `${path}/ban`)}
        />
        <Command
          label={muted ? "Unmute" : "Mute"}
          run={() => change(muted ? "DELETE" : "POST", `${path}/mute`)}
        />
        <Command
          label="Revoke tokens"
          warning="They are signed out everywhere. A guest gets back in only with the new token that you are then shown."
          run={revoke}
        />
        <Command
          label="Export"
          run={async () =>
            saveJson(await (await request("GET", `${path}/export`)).json(), "user.json")
          }
        />
        <Command
          label="Erase"
          warning="They lose their seats, and their name and chat are removed for good."
          run={() => change("DELETE", path).then(() => "They are erased.")}
        />
      </div>
      {token && <NewToken key={token} token={token} />}
      <Form verb="Give or take" send={adjust}>
        <label class="field">
          Chips to give, or below 0 to take
          <input name="amount" type="number" required />
        </label>
      </Form>
    </>
  );
}

/** One user: their standing, what can be done about them, and their matches. */
export function User({ id }: { id: string }) {
  return (
    <>
      <section class="panel stack">
        <Read<Standing> path={userPath(id)}>
          {(user) => (
            <>
              <div class="row">
                <h2>
                  <bdi>{user.name ?? NO_NAME}</bdi>
                </h2>
                {user.banned && <span class="tag lit">banned</span>}
                {user.muted && <span class="tag lit">muted</span>}
              </div>
              <code>{[user.id, ...user.accounts].join(", ")}</code>
              <p>
                {user.balance} chips in the wallet, and {user.atTables} at tables.
              </p>
              <Tools user={user} />
            </>
          )}
        </Read>
      </section>
      <section class="panel stack">
        <h2>Their matches</h2>
        <List<OwnMatch> path={`${userPath(id)}/matches`} none="They have none.">
          {(match) => <MatchLine match={match} />}
        </List>
      </section>
    </>
  );
}
