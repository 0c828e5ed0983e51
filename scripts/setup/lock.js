import { linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { root } from "./npm.js";

const LOCK = join(root, ".setup-lock");

/**
 * Makes a file that holds this process's id, unless it exists. A link appears whole or not at all.
 * @param {string} file
 */
function take(file) {
  const draft = `${LOCK}-draft-${process.pid}`;
  writeFileSync(draft, String(process.pid));
  try {
    linkSync(draft, file);
    return true;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
    return false;
  } finally {
    rmSync(draft);
  }
}

/** @param {unknown} error */
const codeOf = (error) => /** @type {NodeJS.ErrnoException} */ (error).code;

function holder() {
  try {
    return Number(readFileSync(LOCK, "utf8"));
  } catch {
    return undefined;
  }
}

/** @param {number} pid */
function isAnotherProcess(pid) {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/**
 * Removes the lock of a process that died. Those who notice take turns and look again, or one of
 * them could remove the lock that another has just taken.
 * @param {number} pid
 */
function breakLock(pid) {
  const turn = `${LOCK}-breaking-${pid}`;
  if (!take(turn)) return;
  if (Object.is(holder(), pid)) rmSync(LOCK);
  rmSync(turn);
}

/**
 * Does some work while no other process sets this checkout up.
 * @param {() => Promise<void>} work
 */
export async function alone(work) {
  let said = false;
  while (!take(LOCK)) {
    const pid = holder();
    if (pid === undefined) continue;
    if (!isAnotherProcess(pid)) breakLock(pid);
    else if (!said) {
      console.error(`Waiting for process ${pid}, which holds ${LOCK}.`);
      said = true;
    }
    await setTimeout(200);
  }
  try {
    await work();
  } finally {
    rmSync(LOCK, { force: true });
  }
}
