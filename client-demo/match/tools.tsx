// The buttons in the bar that live play and the replay share.
import type { Terms } from "facedown";
import { useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { Icon } from "../design/icon.tsx";
import { save } from "../design/save.ts";
import { attempt } from "../design/toasts.tsx";
import { client, serverUrl } from "../shell/identity.ts";
import type { Listed } from "../shell/pages.ts";

/** Opens a game's rules. */
export function RulesButton({ listed: { page, info }, terms }: { listed: Listed; terms: Terms }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button quiet" onClick={() => setOpen(true)}>
        <Icon name="help" />
        <span class="bar-label">Rules</span>
      </button>
      {open && (
        <Dialog wide title={`How to play ${info.name}`} onClose={() => setOpen(false)}>
          <div class="prose">
            <page.Help terms={terms} />
            {info.turnBased && terms.turnSeconds === 0 && page.stillTimed && (
              <p>This match has no turn clock. {page.stillTimed}</p>
            )}
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Saves an export. A plain link would carry no token, and so get a spectator's view. */
export async function download(game: string, id: string, name: string): Promise<void> {
  const response = await fetch(`${serverUrl}/games/${game}/${id}/export/${name}`, {
    headers: { authorization: `Bearer ${client.token}` },
  });
  if (!response.ok) throw new Error((await response.json()).error);
  const named = /filename="?([^";]+)/.exec(response.headers.get("content-disposition") ?? "");
  save(await response.blob(), named?.[1] ?? name);
}

/** A button for each of a game's exports. */
export function Downloads({ listed: { page, info }, id }: { listed: Listed; id: string }) {
  return info.exports.map((name) => (
    <button
      key={name}
      type="button"
      class="button"
      onClick={() => attempt(() => download(info.id, id, name))}
    >
      <Icon name="download" />
      {page.exports?.[name] ?? `Download ${name}`}
    </button>
  ));
}
