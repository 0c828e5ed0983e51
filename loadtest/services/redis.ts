import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort, knock, program, type Service, startService } from "./service.ts";

/** Starts Redis on a free loopback port. It saves nothing, so it restarts empty. */
export async function startRedis(): Promise<Service & { url: string }> {
  const port = await freePort();
  const service = await startService({
    command: program("redis-server"),
    args: ["--port", String(port), "--bind", "127.0.0.1", "--save", ""],
    folder: await mkdtemp(join(tmpdir(), "facedown-redis-")),
    probe: () => knock(port),
    signal: "SIGKILL",
  });
  return { ...service, url: `redis://127.0.0.1:${port}` };
}
