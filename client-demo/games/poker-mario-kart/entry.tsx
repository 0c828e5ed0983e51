// Items and effects, as they are named and explained wherever they appear.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { EFFECTS, ITEMS } from "../../../schema/poker-mario-kart/catalogue.ts";
import { Dialog } from "../../design/dialog.tsx";
import { Art } from "./art.tsx";

/** The item or effect that has an id. */
export const entryOf = (id: string) => ITEMS.find(id) ?? EFFECTS.get(id);

/** A picture, a name and what it does. */
export function Entry({ id }: { id: string }) {
  const { name, text } = entryOf(id);
  return (
    <span class="kart-entry">
      <Art id={id} />
      <span>
        <b>{name}</b> <small>{text}</small>
      </span>
    </span>
  );
}

interface Props {
  id: string;
  look: "kart-item" | "kart-effect";
  children: ComponentChildren;
}

/** A small picture that explains itself when it is pressed. */
export function Token({ id, look, children }: Props) {
  const [open, setOpen] = useState(false);
  const { name, text } = entryOf(id);
  return (
    <>
      <button type="button" class={look} title={`${name}: ${text}`} onClick={() => setOpen(true)}>
        <Art id={id} />
        {children}
      </button>
      {open && (
        <Dialog title={look === "kart-item" ? "Item" : "Effect"} onClose={() => setOpen(false)}>
          <Entry id={id} />
        </Dialog>
      )}
    </>
  );
}
