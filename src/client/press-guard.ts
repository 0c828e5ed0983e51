/** Where and when a pointer went down. A `PointerEvent` is one. */
export interface Press {
  clientX: number;
  clientY: number;
  timeStamp: number;
}

const DOUBLE_PRESS_MS = 400;
/** About the width of a fingertip, in CSS pixels. */
const SAME_PLACE = 32;
const REPEATS = "[data-repeats]";

/**
 * Finds the second press of a double click, for a page that draws on a canvas. The first may have
 * put another control under the pointer, or given the same one a new meaning, and nobody can have
 * read it yet.
 */
export class PressGuard {
  private last: (Press & { meaning: unknown }) | undefined;

  /**
   * Whether a press counts. Give a `meaning` for a control that is made to be pressed fast, such as
   * an arrow: a quick second press then counts if the first had the same one.
   */
  allows({ clientX, clientY, timeStamp }: Press, meaning?: unknown): boolean {
    const { last } = this;
    const doubled =
      last !== undefined &&
      timeStamp - last.timeStamp < DOUBLE_PRESS_MS &&
      Math.hypot(clientX - last.clientX, clientY - last.clientY) < SAME_PLACE;
    if (doubled && (meaning === undefined || meaning !== last.meaning)) return false;
    this.last = { clientX, clientY, timeStamp, meaning };
    return true;
  }
}

const repeaterOf = ({ target }: Event) => (target as Element).closest?.(REPEATS) ?? undefined;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Makes a double click, a double tap or a held Enter key count once, on every control under `root`.
 * A press within 400 ms and 32 pixels of the last one that counted reaches no `pointerdown` or
 * `click` listener, and moves no slider. Give the attribute `data-repeats` to a control that is made
 * to be pressed fast. Whatever appears in its place is still guarded. Returns how to stop.
 */
export function guardPresses(root: EventTarget): () => void {
  const guard = new PressGuard();
  const guarding = new AbortController();
  const on = <Type extends keyof WindowEventMap>(
    type: Type,
    listener: (event: WindowEventMap[Type]) => void,
  ) =>
    root.addEventListener(type, listener as EventListener, {
      capture: true,
      signal: guarding.signal,
    });

  let ignoring = false;
  /** A slider under a press that is being ignored. The browser moves it, with no listener's help. */
  let slid: { slider: HTMLInputElement; value: string } | undefined;
  on("pointerdown", (event) => {
    ignoring = !guard.allows(event, repeaterOf(event));
    const slider = event.target as HTMLInputElement;
    slid = ignoring && slider.type === "range" ? { slider, value: slider.value } : undefined;
    // The default is left alone, so that a double click still selects a word.
    if (ignoring) event.stopImmediatePropagation();
  });
  on("input", (event) => {
    if (slid?.slider !== event.target) return;
    slid.slider.value = slid.value;
    swallow(event);
  });
  on("click", (event) => {
    // A click that comes from a key or a script has no count.
    if (ignoring && event.detail > 0) swallow(event);
    ignoring = false;
    slid = undefined;
  });
  on("keydown", (event) => {
    slid = undefined;
    const typing = (event.target as Element).matches?.("textarea");
    if (event.repeat && event.key === "Enter" && !typing && !repeaterOf(event)) swallow(event);
  });
  return () => guarding.abort();
}
