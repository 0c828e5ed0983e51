import { readdirSync, readFileSync } from "node:fs";

/** Linux counts CPU time in hundredths of a second. */
const TICK_MICROSECONDS = 10_000;

/** The microseconds of CPU that a process and its children, living or ended, have used. On Linux. */
export function familyCpu(pid: number): number {
  let ticks = 0;
  for (const id of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      // After the name, which may hold spaces: the state, the parent, and later the four times.
      const fields = readFileSync(`/proc/${id}/stat`, "utf8").split(") ").at(-1)?.split(" ") ?? [];
      if (Number(id) !== pid && Number(fields[1]) !== pid) continue;
      for (const time of fields.slice(11, 15)) ticks += Number(time);
    } catch {
      // It ended meanwhile.
    }
  }
  return ticks * TICK_MICROSECONDS;
}
