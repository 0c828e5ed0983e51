import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { bringIntoView } from "./stage.tsx";

/**
 * Holds whatever stands above the table. It tells the table how much of the screen it takes, and
 * when it grows during a turn, it brings the turn's controls back into view.
 */
export function AboveTable({ children }: { children: ComponentChildren }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const above = ref.current;
    const column = above?.parentElement;
    if (!above || !column) return;
    const observer = new ResizeObserver(() => {
      column.style.setProperty("--above", `${above.offsetHeight}px`);
      bringIntoView(column.querySelector(".stage[data-turn]"));
    });
    observer.observe(above);
    return () => observer.disconnect();
  }, []);
  return <div ref={ref}>{children}</div>;
}
