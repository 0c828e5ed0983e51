import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { serve } from "facedown/server";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { startProxy } from "../../loadtest/services/proxy.ts";
import { freePort } from "../../loadtest/services/service.ts";
import { scratchFolder } from "../support/server.ts";
import { needing, testPostgres } from "../support/services.ts";

const folder = scratchFolder();
const postgres = await testPostgres();
const read = (path) => readFileSync(path, "utf8");

/** A server that says who it is and whom it was called for, over HTTP and over a WebSocket. */
async function echo(name, status = 200) {
  const said = ({ headers }) => `${name} ${headers["x-forwarded-for"]}`;
  const server = createServer((request, response) => response.writeHead(status).end(said(request)));
  new WebSocketServer({ server }).on("connection", (socket, request) =>
    socket.close(1000, said(request)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

async function proxy(addresses) {
  const port = await freePort();
  onTestFinished((await startProxy({ port, ...addresses })).stop);
  return `127.0.0.1:${port}`;
}

const hear = async (...to) => String((await once(new WebSocket(...to), "close"))[1]);

needing("nginx")("the nginx configuration", () => {
  test("leads a WebSocket to the server that its path names, and logs no token", async () => {
    const accessLog = join(folder, "access.log");
    const site = await proxy({ servers: [await echo("one"), await echo("two")], accessLog });
    expect(await hear(`ws://${site}/node/2/a/b?_authToken=hush`)).toBe("two 127.0.0.1");
    expect(await hear(`ws://${site}/node/1/a/b?_authToken=hush`)).toBe("one 127.0.0.1");
    expect((await fetch(`http://${site}/node/3/a/b`)).status).toBe(404);
    await expect.poll(() => read(accessLog)).toMatch(/node\/2\/a\/b/);
    expect(read(accessLog)).not.toContain("hush");
  });

  test("takes a join past a server that is draining, and one that is dead", async () => {
    const site = await proxy({
      servers: [await echo("one", 503), await freePort(), await echo("three")],
    });
    const answer = await fetch(`http://${site}/matchmake/create/x`, {
      method: "POST",
      headers: { "x-forwarded-for": "6.6.6.6" },
    });
    expect(await answer.text()).toBe("three 6.6.6.6, 127.0.0.1");
  });

  test("lets one client get 503 again and again, and nobody else notices", async () => {
    async function picky() {
      const server = createServer((request, response) => {
        response.writeHead(request.url.includes("held") ? 503 : 200).end(request.method);
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      onTestFinished(() => server.close());
      return server.address().port;
    }
    const site = await proxy({ servers: [await picky(), await picky()] });
    const ask = async (path) => {
      const answer = await fetch(`http://${site}${path}`, { method: "POST", body: "{}" });
      return `${answer.status} ${await answer.text()}`;
    };
    for (let round = 0; round < 5; round++) {
      expect(await ask("/matchmake/joinById/held")).toBe("503 POST");
      expect(await ask("/games/held")).toBe("503 POST");
      expect(await ask("/matchmake/create/x")).toBe("200 POST");
    }
  });

  test.each([
    ["GET", "/games/duel/1/turn?wait=50"],
    ["GET", "/queues/duel?wait=50"],
    ["POST", "/matchmake/joinOrCreate/duel"],
    ["POST", "/games/duel/find"],
    ["GET", "/me/export"],
    ["GET", "/admin/users/user:1/export"],
  ])("lets %s %s wait for longer than an ordinary request", async (method, path) => {
    const server = createServer();
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const site = await proxy({ servers: [server.address().port], patience: "100ms" });
    const waiting = fetch(`http://${site}${path}`, { method });
    const [, response] = await once(server, "request");
    expect((await fetch(`http://${site}/games`)).status).toBe(504);
    response.end();
    expect((await waiting).status).toBe(200);
  });

  test("ends TLS, and sends plain HTTP there", async () => {
    const request = "req -x509 -newkey ed25519 -nodes -keyout privkey.pem -out fullchain.pem";
    const name = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1";
    execFileSync("openssl", `${request} ${name}`.split(" "), { cwd: folder, stdio: "ignore" });
    const tls = { port: await freePort(), certificates: folder };
    const site = await proxy({ servers: [await echo("one")], tls });
    const ca = read(join(folder, "fullchain.pem"));
    expect(await hear(`wss://127.0.0.1:${tls.port}/node/1/a/b`, { ca })).toBe("one 127.0.0.1");
    const plain = await fetch(`http://${site}/games`, { redirect: "manual" });
    expect(plain.headers.get("location")).toBe("https://127.0.0.1/games");
  });
});

test("Compose gives each server the address and the path that nginx has for it", () => {
  const found = (file, pattern) => [...read(file).matchAll(pattern)].map((it) => it.slice(1));
  const servers = found("compose.yaml", /\/node\/(\d+)\s[^.]*ipv4_address: ([\d.]+)/g);
  expect(servers).toHaveLength(2);
  expect(found("deploy/nginx.conf", /\/node\/(\d+)\/ ([\d.]+):/g)).toEqual(servers);
  expect(found("deploy/nginx.conf", /server ([\d.]+):/g)).toEqual(
    [...servers, ...servers].map(([, ip]) => [ip]),
  );
});

test("Redis with SQLite is refused", async () => {
  const settings = { rooms: [], databaseUrl: "sqlite::memory:", redisUrl: "redis://127.0.0.1" };
  await expect(serve(settings)).rejects.toThrow("REDIS_URL needs a postgres:// DATABASE_URL");
});

needing("postgres")("a server on PostgreSQL", () => {
  test("does not start if its Redis is not there", async () => {
    const redisUrl = `redis://:hush@127.0.0.1:${await freePort()}`;
    const settings = { rooms: [], databaseUrl: await postgres.database(), logLevel: "silent" };
    await expect(serve({ ...settings, redisUrl })).rejects.toThrow(
      /^REDIS_URL cannot be reached: connect ECONNREFUSED [\d.:]+$/,
    );
  });
});
