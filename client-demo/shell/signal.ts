import { useLayoutEffect, useState } from "preact/hooks";

/** A value that components can follow. */
export interface Signal<T> {
  readonly value: T;
  set(value: T): void;
  /** Calls back after each change, and returns how to stop. */
  follow(listener: (value: T) => void): () => void;
}

/** Makes a signal. */
export function signal<T>(first: T): Signal<T> {
  const listeners = new Set<(value: T) => void>();
  let current = first;
  return {
    get value() {
      return current;
    },
    set(value) {
      current = value;
      for (const listener of [...listeners]) listener(value);
    },
    follow(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

/** A signal's value. The component is drawn again when it changes. */
export function useSignal<T>(source: Signal<T>): T {
  const [, redraw] = useState({});
  useLayoutEffect(() => source.follow(() => redraw({})), [source]);
  return source.value;
}
