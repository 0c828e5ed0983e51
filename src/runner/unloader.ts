import type { Cancel } from "../process/clock.ts";
import type { Runner } from "./runner.ts";

/** A match with nobody in it stays loaded if something is due this soon. */
const LINGER_MS = 5000;
/** How long a match that was just loaded waits for whoever asked for it. */
const ARRIVAL_MS = 250;

/** Closes a runner once nobody is in its match and nothing in it is due soon. */
export class Unloader {
  /** Set if someone is likely on their way: to a new match, a held one, or a dead process's. */
  patient = false;
  /** By `clock.elapsed()`. It is infinite while the runner is being set up. */
  private keepUntil = Number.POSITIVE_INFINITY;
  private cancel: Cancel | undefined = undefined;

  constructor(private readonly runner: Runner) {}

  /** Starts the time in which the first user must come. */
  start(): void {
    const { services } = this.runner;
    const ms = this.patient ? services.lag.reservationMs : ARRIVAL_MS;
    this.keepUntil = Math.min(this.keepUntil, services.clock.elapsed() + ms);
    this.review();
  }

  /** The first user has come, or has been refused, so there is no more reason to wait. */
  stopWaiting(): void {
    this.keepUntil = 0;
  }

  /** Closes the runner if it is unused, or else sets a timer to look again. */
  review(): void {
    const { runner, keepUntil } = this;
    this.cancel?.();
    this.cancel = undefined;
    if (runner.state !== "live" || !runner.presence.empty) return;
    if (keepUntil === Number.POSITIVE_INFINITY) return;
    const { scheduler, services } = runner;
    const next = scheduler.started ? scheduler.nextTime() : undefined;
    const dueSoon = next !== undefined && next <= runner.now() + LINGER_MS;
    const wait = dueSoon ? LINGER_MS : keepUntil - services.clock.elapsed();
    if (wait > 0) this.cancel = services.clock.after(wait, () => this.review());
    else void runner.close("unused");
  }
}
