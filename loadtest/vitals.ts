import { writeFile } from "node:fs/promises";
import { Session } from "node:inspector/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { writeHeapSnapshot } from "node:v8";

/** What a process has used. */
export interface Vitals {
  /** Microseconds since it started, in user and system mode, on all its threads. */
  cpu: number;
  /** Bytes in physical memory. */
  resident: number;
  /** Bytes of JavaScript objects, with the buffers that they hold. */
  heap: number;
}

function vitals(): Vitals {
  const { user, system } = process.cpuUsage();
  const { rss, heapUsed, external } = process.memoryUsage();
  return { cpu: user + system, resident: rss, heap: heapUsed + external };
}

const inspector = new Session();

/** What every server under test exposes about its own process. */
export const probe = {
  vitals,
  /** The vitals once garbage has been collected. Buffers are freed a little after their owners. */
  async collected(): Promise<Vitals> {
    for (let pass = 0; pass < 3; pass++) {
      globalThis.gc?.();
      await sleep(50);
    }
    return vitals();
  },
  async startProfile(): Promise<void> {
    inspector.connect();
    await inspector.post("Profiler.enable");
    await inspector.post("Profiler.start");
  },
  async saveProfile(file: string): Promise<void> {
    const { profile } = await inspector.post("Profiler.stop");
    inspector.disconnect();
    await writeFile(file, JSON.stringify(profile));
  },
  saveHeap: (file: string): string => writeHeapSnapshot(file),
};
