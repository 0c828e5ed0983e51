import { Command, InvalidArgumentError } from "commander";
import { withStore } from "./database.ts";

const DAY_MS = 86_400_000;

const counted = ({ matches, inputs, ledger }: Record<"matches" | "inputs" | "ledger", number>) =>
  `${matches} matches, ${inputs} inputs and ${ledger} ledger entries`;

function days(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a number of days.");
}

/** `facedown backup`. */
export function backupCommand(): Command {
  return new Command("backup")
    .description("write the database, as of one moment, to a new SQLite file")
    .argument("<file>")
    .action(async (file: string) => {
      const { backUp } = await import("../store/backup.ts");
      console.log(
        `Wrote ${counted(await withStore("read", (store) => backUp(store, file)))} to ${file}.`,
      );
    });
}

/** `facedown restore`. */
export function restoreCommand(): Command {
  return new Command("restore")
    .description("copy a backup or a SQLite database into the empty database of DATABASE_URL")
    .argument("<file>")
    .action(async (file: string) => {
      const { readSettings } = await import("../server/settings.ts");
      const { restore } = await import("../store/backup.ts");
      console.log(`Restored ${counted(await restore(file, readSettings().databaseUrl))}.`);
    });
}

/** `facedown prune`. */
export function pruneCommand(): Command {
  return new Command("prune")
    .description("delete old finished matches; the ledger keeps their entries")
    .requiredOption("--older-than <days>", "since their last step", days)
    .option("--dry-run", "only count them")
    .action(async ({ olderThan, dryRun }: { olderThan: number; dryRun?: boolean }) => {
      const { prune } = await import("../store/prune.ts");
      const count = await withStore(dryRun ? "read" : "write", (store) =>
        prune(store, Date.now() - olderThan * DAY_MS, dryRun),
      );
      console.log(`${dryRun ? "Would delete" : "Deleted"} ${count} matches.`);
    });
}

/** `facedown reset-token-secret`. */
export function resetTokenSecretCommand(): Command {
  return new Command("reset-token-secret")
    .description("let the next server start with another secret, which locks out every guest")
    .action(async () => {
      const { resetTokenSecret } = await import("../store/token-secret.ts");
      await withStore("write", ({ db }) => resetTokenSecret(db));
      console.log("The next server that starts decides which secret signs guests' tokens.");
    });
}
