import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { Icon } from "../design/icon.tsx";
import { attempt } from "../design/toasts.tsx";
import { asAnotherGuest, route } from "./address.ts";
import { introduce, me, rename } from "./identity.ts";
import { useSignal } from "./signal.ts";
import { waitingTurns } from "./turns.ts";

interface Props {
  /** The screen's heading. */
  title?: string;
  /** Shown with the heading. */
  note?: ComponentChildren;
  /** Put first in the tab's title, for someone who waits in another tab. */
  call?: string | undefined;
  /** The match in which this screen knows that the viewer owes a move. */
  owedIn?: string | undefined;
  children?: ComponentChildren;
}

/** The bar at the top of every screen. */
export function Bar({ title, note, call, owedIn, children }: Props) {
  // The match on screen knows of its own turn sooner than the list does.
  const [screen, , shown] = route.value;
  const elsewhere = useSignal(waitingTurns).filter(
    ({ id }) => id !== owedIn && (screen !== "play" || id !== shown),
  );
  const count = elsewhere.length > 0 ? `(${elsewhere.length + (owedIn ? 1 : 0)}) ` : "";
  useEffect(() => {
    document.title = count + [call, title, "Facedown"].filter(Boolean).join(" · ");
    return () => {
      document.title = "Facedown";
    };
  }, [title, call, count]);
  return (
    <header class={title ? "bar titled" : "bar"}>
      <a class="brand" href="#/" aria-label="Facedown: all games">
        <img src="icon.svg" alt="" width="30" height="30" />
        <span>Facedown</span>
      </a>
      {title && (
        <div class="bar-title">
          <h1>{title}</h1>
          {note}
        </div>
      )}
      <div class="bar-tools">{children}</div>
    </header>
  );
}

/** A field for the name that others will see. */
export function NameField({ draft, onDraft }: { draft: string; onDraft(draft: string): void }) {
  return (
    <label class="field">
      Your name, as others will see it
      <input
        autofocus
        required
        maxLength={32}
        value={draft}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onDraft(event.currentTarget.value)}
      />
    </label>
  );
}

/** Shows who this tab is, and lets them choose a name. */
export function NameButton() {
  const name = useSignal(me)?.name ?? "";
  const [draft, setDraft] = useState<string>();
  const close = () => setDraft(undefined);
  useEffect(introduce, []);
  function save(event: Event) {
    event.preventDefault();
    void attempt(() => rename(draft ?? name).then(close));
  }
  return (
    <>
      <button type="button" class="button quiet name-button" onClick={() => setDraft(name)}>
        <Icon name="person" />
        <span class="unseen">Change your name: </span>
        <bdi>{name}</bdi>
      </button>
      {draft !== undefined && (
        <Dialog title="Your name" onClose={close}>
          <form class="stack" onSubmit={save}>
            <NameField draft={draft} onDraft={setDraft} />
            <div class="row">
              <button type="submit" class="button primary">
                Save
              </button>
              <a href={asAnotherGuest("#/")} target="_blank" rel="noopener">
                Be a second player in a new tab
              </a>
            </div>
            {route.value[0] !== "account" && (
              <a href="#/account">Move to another device, or get or erase your data</a>
            )}
          </form>
        </Dialog>
      )}
    </>
  );
}
