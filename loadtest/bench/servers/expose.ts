import type { AddressInfo } from "node:net";
import { expose } from "../../child.ts";
import { probe } from "../../vitals.ts";

/** Tells the benchmark where a peer listens, and lets it read the process's vitals. */
export function exposeServer(server: { address(): unknown }): void {
  expose({ ...probe, url: () => `http://127.0.0.1:${(server.address() as AddressInfo).port}` });
}
