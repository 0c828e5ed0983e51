import { useLayoutEffect, useRef } from "preact/hooks";
import { signal, useSignal } from "../shell/signal.ts";
import { sentenceOf } from "./problems.ts";

const SHOWN_MS = 5000;
const shown = signal<string[]>([]);

/** Shows a sentence for a few seconds. */
export function toast(text: string): void {
  if (shown.value.includes(text)) return;
  shown.set([...shown.value, text]);
  setTimeout(() => shown.set(shown.value.filter((other) => other !== text)), SHOWN_MS);
}

/** Does something, and shows why if it fails. */
export async function attempt(work: () => Promise<unknown>): Promise<void> {
  await work().catch((error) => toast(sentenceOf(error)));
}

/** Where toasts appear. */
export function Toasts() {
  const texts = useSignal(shown);
  const ref = useRef<HTMLDivElement>(null);
  // Showing a popover anew lifts it over any open dialog.
  useLayoutEffect(() => {
    ref.current?.togglePopover?.(false);
    ref.current?.togglePopover?.(true);
  }, [texts]);
  return (
    <div ref={ref} class="toasts" popover="manual" role="alert">
      {texts.map((text) => (
        <p key={text} class="toast">
          {text}
        </p>
      ))}
    </div>
  );
}
