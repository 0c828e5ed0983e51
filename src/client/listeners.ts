/** A small typed event emitter. `Signals` maps each event's name to the type of its value. */
export class Listeners<Signals> {
  private readonly byName = new Map<keyof Signals, Set<(value: never) => void>>();

  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof Signals>(name: Name, listener: (value: Signals[Name]) => void): () => void {
    const listeners = this.byName.get(name) ?? new Set();
    this.byName.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  protected emit<Name extends keyof Signals>(name: Name, value: Signals[Name]): void {
    for (const listener of [...(this.byName.get(name) ?? [])]) listener(value as never);
  }
}
