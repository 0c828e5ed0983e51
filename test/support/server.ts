import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { matchMaker } from "@colyseus/core";
import { serve } from "facedown/server";
import { afterAll } from "vitest";

/** A folder that is removed when the test file ends. Call it at the top level. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "facedown-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Closes a server in this process, and leaves nothing of it for the next one to find. */
export async function closeServer(server) {
  await server.close();
  for (const name of Object.keys(matchMaker.getAllHandlers())) matchMaker.removeRoomType(name);
}

/**
 * A real server on a free loopback port, with a database of its own, until the test file ends.
 * Call it at the top level, once: Colyseus allows one server at a time in a process.
 */
export async function testServer(options) {
  const databaseUrl = `sqlite:${join(scratchFolder(), "test.db")}`;
  const server = await serve({
    port: 0,
    host: "127.0.0.1",
    logLevel: "silent",
    databaseUrl,
    ...options,
  });
  afterAll(() => closeServer(server));
  return { ...server, databaseUrl: options.databaseUrl ?? databaseUrl };
}
