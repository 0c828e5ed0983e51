import { get } from "node:http";
import { expect, test } from "vitest";
import { readSettings } from "../../src/server/settings.ts";
import { AuctionRoom } from "../room/auction.ts";
import { serverFor } from "../room/wire.ts";
import { folderWith } from "../support/command.ts";

const SCRIPT = "console.log(1);\n".repeat(500);
const HTML = { accept: "text/html,*/*" };

async function served(options) {
  const page = folderWith({
    "index.html": "<h1>Ours</h1>",
    "assets/index-B7xq_2Lk.js": SCRIPT,
    "assets/my-portrait.svg": "<svg/>",
    ".env": "SECRET",
  });
  const server = await serverFor({ rooms: [AuctionRoom], page, ...options });
  return (path, headers) => fetch(server.url + path, { headers, redirect: "manual" });
}

const policyOf = ({ headers }) => headers.get("content-security-policy").split(";");

test("files are compressed, and only those that are named by a hash are kept unchecked", async () => {
  const ask = await served();
  const script = await ask("/assets/index-B7xq_2Lk.js", { "accept-encoding": "gzip" });
  expect(script.headers.get("content-encoding")).toBe("gzip");
  expect(script.headers.get("cache-control")).toBe("public, max-age=31536000, immutable");
  expect(await script.text()).toBe(SCRIPT);
  for (const path of ["/", "/table/7", "/assets/my-portrait.svg"]) {
    const { headers, url } = await ask(path, HTML);
    expect(headers.get("cache-control")).toBe("no-cache");
    // `fetch` would add a header that forbids a 304.
    const check = { headers: { ...HTML, "if-none-match": headers.get("etag") } };
    expect((await new Promise((answer) => get(url, check, answer))).resume().statusCode).toBe(304);
  }
});

test("a browser gets the page at any path but the protocol's, and a program gets a 404", async () => {
  const ask = await served();
  for (const path of ["/table/7?x=1", "/menu", "/gamesroom"]) {
    expect(await (await ask(path, HTML)).text()).toBe("<h1>Ours</h1>");
  }
  const missing = [
    ...["/games/none", "/games/auction/x/y/z", "/ME/none", "/auth/none", "/inspect"],
    ...["/matchmake/none", "/assets/gone.js", "/.env"],
    ...["/codes/x/y", "/leaderboards/x/y", "/queues/x/y", "/tournaments/x/y"],
  ];
  for (const answer of [
    await ask("/table/7"),
    ...(await Promise.all(missing.map((path) => ask(path, HTML)))),
  ]) {
    expect([answer.url, answer.status]).toEqual([answer.url, 404]);
    expect(await answer.json()).toHaveProperty("error");
  }
});

test("the inspector opens beside a studio's own page", async () => {
  const inspectorPage = folderWith({ "index.html": "Demo", "assets/demo.js": "demo" });
  const page = folderWith({ "index.html": "Ours" });
  const { url, inspectorUrl } = await serverFor({
    rooms: [AuctionRoom],
    page,
    inspectorPage,
    dev: true,
  });
  const read = async (address) => (await fetch(address)).text();
  const texts = await Promise.all([inspectorUrl, `${url}/assets/demo.js`, url].map(read));
  expect(texts).toEqual(["Demo", "demo", "Ours"]);
});

test("by default no other site may frame the page", async () => {
  const page = await (await served())("/");
  expect(policyOf(page)).toContain("frame-ancestors 'self'");
  expect(page.headers.get("x-frame-options")).toBe("SAMEORIGIN");
});

test("allowed origins may frame it, and a studio's sources are added to ours", async () => {
  const ask = await served({
    allowedOrigins: ["https://portal.example"],
    contentSecurityPolicy:
      "script-src 'wasm-unsafe-eval' https://cdn.example; media-src blob:; object-src https://a.example;",
  });
  const page = await ask("/");
  expect(policyOf(page)).toEqual(
    expect.arrayContaining([
      "frame-ancestors 'self' https://portal.example",
      "script-src 'self' 'wasm-unsafe-eval' https://cdn.example",
      "media-src 'self' blob:",
      "object-src https://a.example",
      "default-src 'self'",
    ]),
  );
  expect(page.headers.get("x-frame-options")).toBeNull();
});

test.each(["img-src self", "img-src a.example, b.example", "https://cdn.example"])(
  "the policy %s is refused by name",
  (policy) => {
    expect(() => readSettings({}, { CONTENT_SECURITY_POLICY: policy })).toThrow(
      /^CONTENT_SECURITY_POLICY/,
    );
    expect(() => readSettings({ contentSecurityPolicy: policy }, {})).toThrow(
      /^contentSecurityPolicy/,
    );
  },
);
