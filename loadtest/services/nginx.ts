import { chmod, mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { knock, program, type Service, startService } from "./service.ts";

/** Starts nginx on a site: what a file in `conf.d` would hold. It must listen on `port`. */
export async function startNginx(site: string, port: number): Promise<Service> {
  const command = program("nginx");
  const folder = await mkdtemp(join(tmpdir(), "facedown-nginx-"));
  // Its worker gives up root, and must still reach its temporary files.
  await chmod(folder, 0o755);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  const main = "daemon off; pid nginx.pid; error_log stderr; events {}";
  const http = `http { access_log off; ${temporary.join(" ")}\n${site}\n}`;
  await writeFile(join(folder, "nginx.conf"), `${main}\n${http}`);
  return startService({
    command,
    args: ["-p", folder, "-c", "nginx.conf", "-e", "stderr"],
    folder,
    probe: () => knock(port),
    signal: "SIGTERM",
  });
}
