import { setTimeout as sleep } from "node:timers/promises";
import { sum } from "../../src/simulate/statistics.ts";
import type { Child } from "../child.ts";
import type { Driver } from "./driver.ts";
import { type Reading, type Span, spanOf } from "./report.ts";
import { addTally, newTally, type Tally } from "./tally.ts";
import type { Target } from "./target.ts";

/** Reads the drivers and the server about once a second, and keeps what they say. */
export class Meter {
  readonly timeline: Span[] = [];
  readonly total = newTally();
  last!: Reading;
  private readonly start = performance.now();
  private readonly target: Target;
  private readonly drivers: Child<Driver>[];
  private readonly onSpan: (span: Span) => void;

  constructor(target: Target, drivers: Child<Driver>[], onSpan: (span: Span) => void) {
    this.target = target;
    this.drivers = drivers;
    this.onSpan = onSpan;
  }

  /** Takes a reading, and gives what has happened since the last. */
  async read(): Promise<Tally> {
    const [server, ...all] = await Promise.all([
      this.target.vitals(),
      ...this.drivers.map((driver) => driver.call("read")),
    ]);
    const total = (name: "players" | "matches" | "coming" | "received" | "sent") =>
      sum(all.map((each) => each[name]));
    this.last = {
      seconds: (performance.now() - this.start) / 1000,
      players: total("players"),
      matches: total("matches"),
      coming: total("coming"),
      received: total("received"),
      sent: total("sent"),
      driverCpu: all.map(({ cpu }) => cpu),
      server,
    };
    const tally = all.map((each) => each.tally).reduce(addTally);
    addTally(this.total, tally);
    return tally;
  }

  /** Lets some time pass, and up to `patience` seconds more while nobody moves. Gives its figures. */
  async measure(seconds: number, patience = 0): Promise<Span> {
    const [first, whole] = [this.last, newTally()];
    const end = performance.now() + seconds * 1000;
    const waitsForMove = (left: number) => whole.moves === 0 && left > -patience * 1000;
    for (
      let left = seconds * 1000;
      left > 0 || waitsForMove(left);
      left = end - performance.now()
    ) {
      const before = this.last;
      await sleep(left > 0 && left < 1500 ? left + 1 : 1000);
      const tally = await this.read();
      const span = spanOf(before, this.last, tally);
      addTally(whole, tally);
      this.timeline.push(span);
      this.onSpan(span);
    }
    return spanOf(first, this.last, whole);
  }
}
