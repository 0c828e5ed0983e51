import { Command, InvalidArgumentError } from "commander";
import { prose } from "./arguments.ts";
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
    .summary("write the database, as of one moment, to a new SQLite file")
    .description(
      prose(`
        Writes the whole database of DATABASE_URL, whether SQLite or PostgreSQL, to a new SQLite
        file. The copy is of one moment, and a server can keep running meanwhile. The file holds
        every secret, so only its owner can read it.`),
    )
    .argument("<file>", "the file to write, which must not exist yet")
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
    .summary("copy a backup or a SQLite database into the empty database of DATABASE_URL")
    .description(
      prose(`
        Copies a backup, or a stopped server's SQLite file, into the empty database of
        DATABASE_URL, which can be SQLite or PostgreSQL. It copies everything or nothing, and
        refuses while a server runs on that database.

        Matches go on from the backup, and no player's clock is charged for the time since. Later
        random draws and the ids of later turns are new, but a deck that was shuffled before the
        backup keeps its order.`),
    )
    .argument("<file>", "the backup or SQLite database to copy")
    .action(async (file: string) => {
      const { readSettings } = await import("../server/settings.ts");
      const { restore } = await import("../store/backup.ts");
      console.log(`Restored ${counted(await restore(file, readSettings().databaseUrl))}.`);
    });
}

/** `facedown prune`. */
export function pruneCommand(): Command {
  return new Command("prune")
    .summary("delete old finished matches; the ledger keeps their entries")
    .description(
      prose(`
        Deletes old finished matches, with their replays. The ledger keeps their entries. A match
        stays until its result has been rated and its events have been delivered, and the command
        says how many stay. A server can keep running meanwhile.`),
    )
    .requiredOption(
      "--older-than <days>",
      "delete matches whose last step is older than this",
      days,
    )
    .option("--dry-run", "count the matches, and delete nothing")
    .action(async ({ olderThan, dryRun }: { olderThan: number; dryRun?: boolean }) => {
      const { prune } = await import("../store/prune.ts");
      const { deleted, left } = await withStore(dryRun ? "read" : "write", (store) =>
        prune(store, Date.now() - olderThan * DAY_MS, dryRun),
      );
      console.log(`${dryRun ? "Would delete" : "Deleted"} ${deleted} matches.`);
      if (left === 0) return;
      console.log(
        `Left ${left} matches whose events have not been delivered, or whose results have not been rated. GET /admin/events lists what they wait for.`,
      );
    });
}

/** `facedown reset-token-secret`. */
export function resetTokenSecretCommand(): Command {
  return new Command("reset-token-secret")
    .summary("let the next server start with another secret, which locks out every guest")
    .description(
      prose(`
        Lets the next server start with a different TOKEN_SECRET. Stop the servers first. Under a
        different secret, every guest loses their matches and chips, because their tokens no
        longer work.`),
    )
    .action(async () => {
      const { resetTokenSecret } = await import("../store/token-secret.ts");
      await withStore("write", ({ db }) => resetTokenSecret(db));
      console.log("The next server that starts decides which secret signs guests' tokens.");
    });
}
