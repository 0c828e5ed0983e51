// What this browser keeps for the guest that the tab is. Where it keeps nothing, nothing breaks.
import { me } from "./identity.ts";

const keyOf = (name: string) => `facedown:${name}:${me.value?.id}`;

/** What was kept under a name, if anything. */
export function recall(name: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

/** Keeps a value for later visits. */
export function keep(name: string, value: unknown): void {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // Signing in has already said that this browser keeps nothing.
  }
}

/** Removes all that was kept for this guest. */
export function forgetAll(): void {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith("facedown:") && key.endsWith(`:${me.value?.id}`))
      localStorage.removeItem(key);
  }
}
