import { execFileSync } from "node:child_process";
import { closeSync, fsyncSync, openSync, statSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { quantile } from "./figures.ts";

const PAGE = Buffer.alloc(4096, 1);
const SYNCS = 200;

/** The median time to overwrite one page of a file and sync it, as often as `latency` moves. */
export async function bareSyncMs(folder: string): Promise<number> {
  const file = openSync(join(folder, "page"), "w");
  const times: number[] = [];
  while (times.length < SYNCS) {
    await sleep(2);
    const start = performance.now();
    writeSync(file, PAGE, 0, PAGE.length, 0);
    fsyncSync(file);
    times.push(performance.now() - start);
  }
  closeSync(file);
  return quantile(times, 0.5);
}

/** Delays each sync, and adds a byte to the file TALLY for each one that the main thread makes. */
const SLOW_DISK = `
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static int slowly(long call, int file) {
  static int tally = -1;
  if (tally < 0) tally = open(getenv("TALLY"), O_WRONLY | O_APPEND);
  if (gettid() == getpid() && write(tally, "", 1) < 0) abort();
  usleep(DELAY_US);
  return syscall(call, file);
}

int fsync(int file) { return slowly(SYS_fsync, file); }
int fdatasync(int file) { return slowly(SYS_fdatasync, file); }
`;

/**
 * Makes a disk slow for the processes that get `env`. `waitedMs` is how long their main threads
 * have waited for it. It needs Linux and a C compiler.
 */
export function slowDisk(folder: string, syncMs: number) {
  const [library, tally] = [join(folder, "slow-disk.so"), join(folder, "tally")];
  const flags = ["-shared", "-fPIC", `-DDELAY_US=${syncMs * 1000}`, "-x", "c", "-"];
  execFileSync("cc", [...flags, "-o", library], { input: SLOW_DISK });
  writeFileSync(tally, "");
  return {
    env: { LD_PRELOAD: library, TALLY: tally },
    waitedMs: () => statSync(tally).size * syncMs,
  };
}
