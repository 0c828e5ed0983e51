import { Command } from "commander";
import { gamesOption, prose } from "./arguments.ts";
import { withStore } from "./database.ts";
import { type Bundled, loadRooms } from "./games.ts";

/** `facedown audit`. */
export function auditCommand(bundled: Bundled): Command {
  return new Command("audit")
    .summary("check that no chip in the database was made or lost")
    .description(
      prose(`
        Recounts the ledger in the database of DATABASE_URL, and fails if a chip was made or lost.
        It also checks each tournament's fees and prizes. It changes nothing.`),
    )
    .addOption(gamesOption())
    .option("--json", "print the result as JSON")
    .action(async ({ json, games }: { json?: boolean; games?: string }) => {
      const rooms = await loadRooms(bundled, games);
      const { audit } = await import("../replay/audit.ts");
      const found = await withStore("read", (store) =>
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
    .argument("<agent>", "the agent's id, such as agent:THUMBPRINT")
    .action(async (id: string) => {
      const { revokeAgent } = await import("../store/agents.ts");
      if (!(await withStore("write", (store) => revokeAgent(store, id))))
        throw new Error(`There is no agent ${id}.`);
      console.log(`${id} is revoked.`);
    });
}
