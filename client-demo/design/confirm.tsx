import type { ComponentChildren } from "preact";
import { Dialog } from "./dialog.tsx";

interface Props {
  title: string;
  /** The label of the button that goes ahead. */
  verb: string;
  onConfirm(): unknown;
  onClose(): void;
  /** What will happen. */
  children: ComponentChildren;
}

/** Asks before something that cannot be undone. */
export function Confirm({ title, verb, onConfirm, onClose, children }: Props) {
  function confirm() {
    onClose();
    onConfirm();
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="stack">
        <p>{children}</p>
        <div class="row">
          <button type="button" class="button danger" onClick={confirm}>
            {verb}
          </button>
          <button type="button" class="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </div>
    </Dialog>
  );
}
