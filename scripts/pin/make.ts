import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client, type LedgerEntry, type ReplayStep, type Summary } from "facedown/client";
import { serve } from "facedown/server";
import { exportJWK, generateKeyPair } from "jose";
import { startPostgres } from "../../loadtest/services/postgres.ts";
import { program } from "../../loadtest/services/service.ts";
import { rooms } from "../../rooms/index.ts";
import { finishedMatch, unfinishedMatch } from "./matches.ts";
import { clientsOf } from "./players.ts";
import { type Caller, type Expected, FILES } from "./release.ts";

type Clients = Record<Caller, Client>;

/** The game whose finished match is exported. */
const EXPORTED = "holdem";

function facedown(databaseUrl: string, ...words: string[]): void {
  execFileSync(process.execPath, ["--import", "tsx", "main.ts", ...words], {
    env: { ...process.env, DATABASE_URL: databaseUrl },
  });
}

async function signUp(url: string) {
  const guest = new Client(url);
  await guest.signIn("Zoë 🂡");
  const { audience } = await guest.get<{ audience: string }>("/auth/agent");
  const pair = await generateKeyPair("EdDSA", { extractable: true });
  const keys = {
    guestToken: String(guest.token),
    agentKey: await exportJWK(pair.privateKey),
    audience,
  };
  const clients = await clientsOf(url, keys);
  const body = { name: "Caller", key: await exportJWK(pair.publicKey), proof: clients.agent.token };
  await clients.stranger.colyseus.http.post("/auth/agent", { body });
  return { keys, clients };
}

/** The guest's view halfway and at the last step, and a spectator's at the last. */
async function viewsOf(clients: Clients, { game, id, step: last }: Summary) {
  const wanted = [
    ["guest", Math.ceil(last / 2)],
    ["guest", last],
    ["stranger", last],
  ] as const;
  const views: Expected["views"] = [];
  for (const [caller, step] of wanted) {
    const path = `/games/${game}/${id}/replay?step=${step}`;
    const { steps: _, ...view } = await clients[caller].get<ReplayStep>(path);
    views.push({ match: id, caller, ...view });
  }
  return views;
}

async function playEveryGame(url: string): Promise<Expected> {
  const { keys, clients } = await signUp(url);
  const { guest, agent } = clients;
  const played = rooms.flatMap((room) =>
    [finishedMatch(room, guest), unfinishedMatch(room, guest, agent)].map(async (id) =>
      guest.get<Summary>(`/games/${room.game.spec.id}/${await id}`),
    ),
  );
  const summaries = await Promise.all(played);
  const users = (["guest", "agent"] as const).map(async (caller) => ({
    caller,
    me: await clients[caller].get<object>("/me"),
    ledger: await clients[caller].get<LedgerEntry[]>("/me/ledger"),
  }));
  return {
    ...keys,
    exported: String(summaries.find(({ game }) => game === EXPORTED)?.id),
    users: await Promise.all(users),
    matches: summaries.map(({ id, game, status, terms, result }) => ({
      id,
      game,
      status,
      terms,
      result,
    })),
    views: (await Promise.all(summaries.map((summary) => viewsOf(clients, summary)))).flat(),
  };
}

async function dumpOf(file: string): Promise<string> {
  const postgres = await startPostgres();
  try {
    const url = await postgres.database();
    facedown(url, "restore", file);
    const dump = execFileSync(program("pg_dump"), ["--no-owner", "--no-privileges", url], {
      encoding: "utf8",
      maxBuffer: 2 ** 26,
    });
    // Older versions of PostgreSQL do not know these lines.
    return dump.replace(/^(\\(un)?restrict |SET transaction_timeout).*\n/gm, "");
  } finally {
    await postgres.stop();
  }
}

/** JSON with a line for each item of a list. */
function linesOf(expected: Expected): string {
  const fields = Object.entries(expected).map(([name, value]) => {
    const items = Array.isArray(value) && value.map((item) => JSON.stringify(item));
    return `"${name}": ${items ? `[\n${items.join(",\n")}\n]` : JSON.stringify(value)}`;
  });
  return `{\n${fields.join(",\n")}\n}\n`;
}

/** Writes a release's files into an empty folder. */
export async function makeRelease(folder: string): Promise<void> {
  const file = join(folder, FILES.sqlite);
  const where = { host: "127.0.0.1", port: 0, databaseUrl: `sqlite:${file}` };
  const server = await serve({ rooms, ...where, logLevel: "warn" });
  const expected = await playEveryGame(server.url).finally(() => server.close());
  writeFileSync(join(folder, FILES.expected), linesOf(expected));
  // The commands get a copy, so that the file is as the server left it.
  const copy = join(folder, "copy.db");
  copyFileSync(file, copy);
  facedown(`sqlite:${copy}`, "audit");
  facedown(`sqlite:${copy}`, "replay", "export", expected.exported, join(folder, FILES.match));
  writeFileSync(join(folder, FILES.dump), await dumpOf(copy));
}
