import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { moduleOf, modulesIn, reachedFrom } from "./support/imports.ts";

const project = modulesIn(["src", "schema", "rooms", "client-demo", "loadtest", "examples"]);
const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const games = readdirSync("rooms").filter((name) => !name.includes("."));

const PURE_PACKAGES = /^(@colyseus\/schema|zod|@noble\/.*|phe|jsonc-parser)$/;
const RUNS = ["value", "late"];

const pathsLike = (modules, pattern) => [...modules.keys()].filter((path) => pattern.test(path));
const importsOf = (modules, pattern) =>
  pathsLike(modules, pattern).flatMap((path) => modules.get(path).imports);
const packagesUnder = (modules, pattern, kinds = RUNS) =>
  reachedFrom(modules, pathsLike(modules, pattern), kinds).filter(({ file }) => !file);
const leaving = (modules, from, allowed) =>
  importsOf(modules, from).filter(({ file }) => file && !allowed.test(file));

/** The folders of the server, in order. Each may import only from those before it. */
const ORDER = `state engine protocol loading bots bank store replay process users runner runtime
  colyseus cluster room matchmaking lobby competition server cli`.split(/\s+/);
const PURE = ["state", "engine", "protocol"];
/** What each folder of `src` may import. A folder that is not here may import nothing. */
const MAY_IMPORT = {
  ...Object.fromEntries(ORDER.map((folder, at) => [folder, ORDER.slice(0, at)])),
  "index.ts": [...PURE, "bots"],
  client: PURE,
  react: [...PURE, "client"],
  testing: [...PURE, "bots"],
  simulate: [...PURE, "bots"],
  kits: [...PURE, "bots"],
  cli: [...ORDER, "testing", "simulate"],
};
const ALSO = {
  "src/kits/objects/client/": ["client"],
  "src/kits/objects/server/": ["client", "room"],
};
const folderOf = (path) => path.split("/")[1];

function isInOrder({ from, file }) {
  const also = Object.entries(ALSO).flatMap(([part, more]) => (from.startsWith(part) ? more : []));
  return [folderOf(from), ...(MAY_IMPORT[folderOf(from)] ?? []), ...also].includes(folderOf(file));
}

/** The files of `src`, outside one folder, whose text matches a pattern. */
const usedOutside = (modules, folder, pattern) =>
  pathsLike(modules, /^src\//).filter(
    (path) => folderOf(path) !== folder && pattern.test(modules.get(path).text),
  );

/** Each rule finds what breaks it, and has lines that would. */
const RULES = {
  "src imports nothing above it": {
    find: (modules) => leaving(modules, /^src\//, /^src\//),
    planted: [
      ["src/server/serve.ts", 'import { rooms } from "../../rooms/index.ts";'],
      ["src/kits/cards/card.ts", 'import type { Table } from "facedown/schema/holdem";'],
      ["src/cli/run.ts", 'await import("facedown/rooms");'],
    ],
  },
  "each folder of src imports only from those before it, types included": {
    find: (modules) => importsOf(modules, /^src\//).filter((it) => it.file && !isInOrder(it)),
    planted: [
      ["src/bank/books.ts", 'import type { Store } from "../store/store.ts";'],
      ["src/cluster/cluster.ts", 'import { theHost } from "../room/host.ts";'],
      ["src/client/link.ts", 'import type { Runner } from "../runner/runner.ts";'],
      ["src/testing/handle.ts", 'await import("../store/store.ts");'],
      ["src/kits/cards/card.ts", 'import { gameRoom } from "../../room/game-room.ts";'],
      ["src/unlisted/new.ts", 'import { Match } from "../engine/match.ts";'],
    ],
  },
  "runners and the runtime know no Colyseus server and no HTTP": {
    find: (modules) =>
      packagesUnder(modules, /^src\/(runner|runtime)\//, [...RUNS, "type"]).filter(({ name }) =>
        /^(@colyseus\/(?!schema)|express|ws$|node:http)/.test(name),
      ),
    planted: [
      ["src/runner/lease.ts", 'import { ServerError } from "@colyseus/core";'],
      ["src/users/identity.ts", 'import type { Request } from "express";'],
    ],
  },
  "all SQL is in store": {
    find: (modules) =>
      usedOutside(
        modules,
        "store",
        /"(kysely|pg|better-sqlite3)"|\.(selectFrom|insertInto|updateTable|deleteFrom|transaction)\(/,
      ),
    planted: [["src/lobby/board.ts", 'store.db.selectFrom("matches");']],
  },
  "every private part of Colyseus is used in colyseus": {
    find: (modules) =>
      usedOutside(
        modules,
        "colyseus",
        /[."]_(listing|internalState|reservedSeat|onMessage|onJoin|socket|events)|invokeMethod =|\.(handleCreateRoom|onMessageEvents|enqueueRaw|realtimeListingEnabled|restoreMissingRoomCaches|excludeProcess)\b/,
      ),
    planted: [
      ["src/lobby/lobby.ts", "controller.invokeMethod = ours;"],
      ["src/room/match-room.ts", 'room["_listing"];'],
    ],
  },
  "src names no game": {
    // Some ids are everyday words, so those count only as a whole string.
    find(modules) {
      const named = new RegExp(`"(${games.join("|")})"|hold.?em|mario|numero\\b|wordshift`, "i");
      return pathsLike(modules, /^src\//).filter((path) => named.test(modules.get(path).text));
    },
    planted: [["src/runner/presence.ts", 'const special = id === "arena";']],
  },
  "schema never imports rooms, and rooms import only schema and the framework": {
    find: (modules) => [
      ...leaving(modules, /^schema\//, /^(schema|src)\//),
      ...leaving(modules, /^rooms\//, /^(rooms|schema|src)\//),
    ],
    planted: [
      ["schema/holdem.ts", 'export * from "../rooms/holdem/rules.ts";'],
      ["rooms/holdem/bot.ts", 'import "../../client-demo/page.ts";'],
    ],
  },
  "games and the demo use only the public entry points": {
    find: (modules) =>
      importsOf(modules, /^(rooms|schema|client-demo|examples)\//).filter(
        ({ name, file, relative }) =>
          relative ? file.startsWith("src/") : name.startsWith("facedown") && !modules.has(file),
      ),
    planted: [
      ["rooms/holdem/rules.ts", 'import { Match } from "../../src/engine/match.ts";'],
      ["schema/holdem.ts", 'import { Store } from "facedown/store";'],
    ],
  },
  "the demo never reaches rooms": {
    find: (modules) =>
      reachedFrom(modules, pathsLike(modules, /^client-demo\//), [...RUNS, "type"]).filter(
        ({ file }) => file?.startsWith("rooms/"),
      ),
    planted: [["client-demo/new.tsx", 'import type { game } from "../rooms/holdem/rules.ts";']],
  },
  "the engine, state, protocol, schema and `facedown` reach no I/O": {
    find: (modules) =>
      packagesUnder(modules, /^(src\/(engine\/|state\/|protocol\/|index.ts)|schema\/)/).filter(
        ({ name }) => !PURE_PACKAGES.test(name),
      ),
    planted: [
      ["src/engine/match.ts", 'import { readFileSync } from "node:fs";'],
      ["src/bots/play.ts", 'import { Store } from "../store/store.ts";'],
      ["schema/holdem.ts", 'import { gameRoom } from "facedown/server";'],
    ],
  },
  "`facedown/client` reaches no I/O but the SDK's": {
    find: (modules) =>
      packagesUnder(modules, /^src\/client\//).filter(
        ({ name }) => !PURE_PACKAGES.test(name) && !/^(@colyseus\/sdk|jose)$/.test(name),
      ),
    planted: [["src/client/session.ts", 'import { MatchRoom } from "../room/match-room.ts";']],
  },
  "what ships needs only packages that are installed with it": {
    find: (modules) =>
      packagesUnder(modules, /^(src|schema|rooms)\//).filter(({ name }) => {
        const [owner] = /^(@[^/]+\/)?[^/]+/.exec(name);
        return !name.startsWith("node:") && !(dependencies[owner] ?? peerDependencies[owner]);
      }),
    planted: [["src/testing/index.ts", 'import { expect } from "vitest";']],
  },
  "the command loads nothing heavy before it knows what was asked": {
    find: (modules) =>
      packagesUnder(modules, /^src\/cli\/run.ts/, ["value"]).filter(
        ({ name }) => !/^(node:|commander$)/.test(name),
      ),
    planted: [["src/cli/serve.ts", 'import { mount } from "../server/mount.ts";']],
  },
  "no values import each other in a circle": {
    find: (modules) =>
      [...modules.keys()].filter((path) =>
        reachedFrom(modules, [path], ["value"]).some(({ file }) => file === path),
      ),
    planted: [["src/engine/offers.ts", 'import { Match } from "./match.ts";']],
  },
};

describe.each(Object.entries(RULES))("%s", (_, { find, planted }) => {
  test("holds", () => {
    expect(find(project)).toEqual([]);
  });

  test.each(planted)("is broken if %s has %s", (path, line) => {
    const changed = new Map(project).set(path, moduleOf(path, line));
    expect(find(changed).length).toBeGreaterThan(find(project).length);
  });
});
