import { existsSync } from "node:fs";
import { Command } from "commander";
import type { Store } from "../store/store.ts";
import { gamesOption } from "./arguments.ts";
import { type Bundled, loadRooms } from "./games.ts";

/** Opens the database that `DATABASE_URL` names for some work. It must exist already. */
export async function withStore<T>(work: (store: Store) => Promise<T>): Promise<T> {
  const { readSettings } = await import("../server/settings.ts");
  const { sqlitePath } = await import("../store/database.ts");
  const { Store } = await import("../store/store.ts");
  const { databaseUrl } = readSettings();
  const path = sqlitePath(databaseUrl);
  if (path && !existsSync(path))
    throw new Error(`There is no database at ${path}. Set DATABASE_URL.`);
  const store = await Store.open(databaseUrl);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

/** `facedown audit`. */
export function auditCommand(bundled: Bundled): Command {
  return new Command("audit")
    .description("check that no chip in the database was made or lost")
    .addOption(gamesOption())
    .option("--json", "print the result as JSON")
    .action(async ({ json, games }: { json?: boolean; games?: string }) => {
      const rooms = await loadRooms(bundled, games);
      const { audit } = await import("../bank/audit.ts");
      const found = await withStore((store) =>
        audit(
          store,
          rooms.map(({ game }) => game),
        ),
      );
      const { problem, entries, issued, inWallets, atTables } = found;
      if (json) console.log(JSON.stringify(found));
      else if (problem) console.log(`The audit fails. ${problem}`);
      else
        console.log(
          `The audit passes: ${entries} entries; ${issued} chips issued = ${inWallets} in wallets + ${atTables} at tables.`,
        );
      if (problem) process.exitCode = 1;
    });
}

/** `facedown revoke`. */
export function revokeCommand(): Command {
  return new Command("revoke")
    .description("refuse an agent's key from now on")
    .argument("<agent>", "its id, such as agent:THUMBPRINT")
    .action(async (id: string) => {
      const { revokeAgent } = await import("../server/agents.ts");
      if (!(await withStore(({ db }) => revokeAgent(db, id))))
        throw new Error(`There is no agent ${id}.`);
      console.log(`${id} is revoked.`);
    });
}
