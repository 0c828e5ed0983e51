import { useState } from "preact/hooks";
import { Confirm } from "../design/confirm.tsx";
import { Icon } from "../design/icon.tsx";
import { saveJson } from "../design/save.ts";
import { attempt } from "../design/toasts.tsx";
import { Bar, NameButton } from "../shell/bar.tsx";
import { client, startOverAs } from "../shell/identity.ts";
import { forgetAll } from "../shell/kept.ts";
import { Arrive, Depart } from "./transfer.tsx";
import "./account.css";

const exportMe = async () => saveJson(await client.get("/me/export"), "facedown-data.json");

async function eraseMe() {
  await client.colyseus.http.delete("/me");
  forgetAll();
  startOverAs(undefined);
}

/** Moving this guest to another device, and exporting or erasing what is stored about them. */
export default function Account() {
  const [erasing, setErasing] = useState(false);
  return (
    <>
      <Bar title="Devices and data">
        <NameButton />
      </Bar>
      <main class="account stack">
        <Depart />
        <Arrive />
        <section class="panel stack">
          <h2>Your data</h2>
          <p class="muted">The server keeps your chips, your matches and your chat.</p>
          <div class="row">
            <button type="button" class="button" onClick={() => attempt(exportMe)}>
              <Icon name="download" />
              Download my data
            </button>
            <button type="button" class="button danger" onClick={() => setErasing(true)}>
              Erase me
            </button>
          </div>
        </section>
      </main>
      {erasing && (
        <Confirm
          title="Erase yourself for good?"
          verb="Yes, erase me"
          onConfirm={() => attempt(eraseMe)}
          onClose={() => setErasing(false)}
        >
          You lose your chips and forfeit your unfinished matches, on every device. Your chat is
          deleted, and past matches call you “Former player”. This cannot be undone.
        </Confirm>
      )}
    </>
  );
}
