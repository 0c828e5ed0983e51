import type { Scene } from "../store/timeline.ts";

/** Holds scenes back for spectators, and lets each out once it is old enough. */
export class Delay {
  private readonly ms: number;
  private readonly held: Scene[] = [];
  private readonly release: (scene: Scene) => void;
  private timer: NodeJS.Timeout | undefined;

  constructor(seconds: number, release: (scene: Scene) => void) {
    this.ms = seconds * 1000;
    this.release = release;
  }

  hold(scene: Scene): void {
    this.held.push(scene);
    if (!this.timer) this.flush();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private flush(): void {
    this.timer = undefined;
    for (let scene = this.held[0]; scene; scene = this.held[0]) {
      const wait = scene.at + this.ms - Date.now();
      if (wait > 0) {
        this.timer = setTimeout(() => this.flush(), wait).unref();
        return;
      }
      this.held.shift();
      this.release(scene);
    }
  }
}
