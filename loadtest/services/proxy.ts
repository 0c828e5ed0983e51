import { readFileSync } from "node:fs";
import { startNginx } from "./nginx.ts";
import type { Service } from "./service.ts";

const shipped = (name: string) =>
  readFileSync(new URL(`../../deploy/${name}`, import.meta.url), "utf8");

/** Where the proxy and its servers listen. `certificates` is a folder, as `deploy/tls.conf` wants. */
export interface Addresses {
  port: number;
  servers: number[];
  tls?: { port: number; certificates: string };
  accessLog?: string;
  /** Replaces the time that nginx waits for the answer to an ordinary request, such as `100ms`. */
  patience?: string;
}

/** Starts nginx on the configuration in `deploy/`, with loopback addresses in place of its own. */
export function startProxy({
  port,
  servers,
  tls,
  accessLog,
  patience,
}: Addresses): Promise<Service> {
  const forEachServer = (line: string) =>
    servers
      .map((server, at) =>
        line.replace(/\S+:2567/, `127.0.0.1:${server}`).replace("/node/1/", `/node/${at + 1}/`),
      )
      .join("\n");
  const secured =
    tls &&
    shipped("tls.conf")
      .replace("listen 443", `listen 127.0.0.1:${tls.port}`)
      .replaceAll("/etc/nginx/certificates", tls.certificates);
  const site = shipped("nginx.conf")
    .replace(/^.*\.12:2567.*\n/gm, "")
    .replace(/^.*\.11:2567.*$/gm, forEachServer)
    .replace("listen 80", `listen 127.0.0.1:${port}`)
    .replace("proxy_read_timeout 15s", `proxy_read_timeout ${patience ?? "15s"}`)
    .replace("/var/log/nginx/access.log", accessLog ?? "/dev/null")
    .replace("include /etc/nginx/tls*.conf;", () => secured ?? "");
  return startNginx(site, port);
}
