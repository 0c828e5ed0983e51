import type { Session } from "facedown/client";
import { useRef, useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { Icon } from "../design/icon.tsx";
import { linkTo, shareable } from "../shell/address.ts";

/** A link to pass on, with a button that copies it. */
export function Invite({ label, link }: { label: string; link: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [said, setSaid] = useState("Copy");
  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(shareable(link));
      setSaid("Copied");
    } catch {
      // Browsers keep the clipboard from pages that are not served over HTTPS.
      setSaid("Selected");
    }
  }
  return (
    <div class="invite">
      <label class="field">
        {label}
        <input ref={field} readOnly value={shareable(link)} />
      </label>
      <button type="button" class="button" aria-live="polite" onClick={copy}>
        <Icon name={said === "Copy" ? "link" : "check"} />
        {said}
      </button>
    </div>
  );
}

/** The link to a free seat, for a match that is already under way. */
export function Invitation({ session, onClose }: { session: Session; onClose(): void }) {
  return (
    <Dialog title="Invite a friend" onClose={onClose}>
      <div class="stack">
        <Invite
          label="Send this link to a friend"
          link={linkTo("play", session.game, session.id)}
        />
        <p class="muted">They can join at any time. The link is also in the Menu.</p>
      </div>
    </Dialog>
  );
}
