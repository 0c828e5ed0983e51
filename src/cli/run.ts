import { Command, CommanderError } from "commander";
import { UsageError } from "./arguments.ts";
import { backupCommand, pruneCommand, restoreCommand } from "./backup.ts";
import { auditCommand, revokeCommand } from "./bank.ts";
import { checkCommand } from "./check.ts";
import type { Bundled } from "./games.ts";
import { type Loadtest, loadtestCommand } from "./loadtest.ts";
import { readManifest } from "./manifest.ts";
import { newCommand } from "./new.ts";
import { replayCommand } from "./replay.ts";
import { serveCommand } from "./serve.ts";
import { simulateCommand } from "./simulate.ts";

export type { Bundled };

const FAILED = 1;
const MISUSED = 2;

/**
 * The `facedown` command. So that it starts quickly, each command's file imports the server or the
 * engine only inside its action.
 */
export function facedownCommand(bundled: Bundled, loadtest: Loadtest): Command {
  const { version, description } = readManifest(bundled);
  return new Command("facedown")
    .description(description)
    .version(version)
    .addCommand(newCommand(bundled))
    .addCommand(serveCommand(bundled))
    .addCommand(checkCommand(bundled))
    .addCommand(simulateCommand(bundled))
    .addCommand(replayCommand(bundled))
    .addCommand(loadtestCommand(loadtest))
    .addCommand(auditCommand(bundled))
    .addCommand(backupCommand())
    .addCommand(restoreCommand())
    .addCommand(pruneCommand())
    .addCommand(revokeCommand());
}

/** Runs the command with the process's arguments. */
export async function run(bundled: Bundled, loadtest: Loadtest): Promise<void> {
  const program = facedownCommand(bundled, loadtest);
  for (const command of [program, ...program.commands]) {
    command.exitOverride().configureOutput({
      outputError: (text, write) => write(text.replace(/^error:/, "facedown:")),
    });
  }
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : MISUSED);
    console.error(`facedown: ${error instanceof Error ? error.message : error}`);
    process.exit(error instanceof UsageError ? MISUSED : FAILED);
  }
}
