import { useEffect } from "react";
import { guardPresses } from "../client/press-guard.ts";
import { whileUsed } from "./while-used.ts";

/** An option of the hooks that draw buttons. */
export interface GuardOptions {
  /** By default a double click counts once, on every control of the page. False turns that off. */
  guardPresses?: boolean;
}

/** One guard serves all hooks, since the first click may replace the lobby with a table. */
const guardPage = whileUsed(() => guardPresses(document));

/** Guards the page's controls against double clicks while a component is mounted. */
export function usePressGuard({ guardPresses: wanted = true }: GuardOptions): void {
  useEffect(() => (wanted && typeof document !== "undefined" ? guardPage() : undefined), [wanted]);
}
