/** Listeners by the name of what they listen for. */
export class Listeners<Signals> {
  private readonly byName = new Map<keyof Signals, Set<(value: never) => void>>();

  /** Adds a listener, and returns how to remove it. */
  on<Name extends keyof Signals>(name: Name, listener: (value: Signals[Name]) => void): () => void {
    const listeners = this.byName.get(name) ?? new Set();
    this.byName.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  protected emit<Name extends keyof Signals>(name: Name, value: Signals[Name]): void {
    for (const listener of [...(this.byName.get(name) ?? [])]) listener(value as never);
  }
}
