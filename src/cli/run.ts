import { Command, CommanderError } from "commander";
import { loadEnvFile } from "../server/env-file.ts";
import { UsageError } from "./arguments.ts";
import { backupCommand, pruneCommand, resetTokenSecretCommand, restoreCommand } from "./backup.ts";
import { auditCommand, revokeCommand } from "./bank.ts";
import { checkCommand } from "./check.ts";
import { codegenCommand } from "./codegen.ts";
import { preflightCommand, voidCommand } from "./deploys.ts";
import { type Bundled, readManifest } from "./games.ts";
import { type Loadtest, loadtestCommand } from "./loadtest.ts";
import { newCommand } from "./new.ts";
import { replayCommand } from "./replay.ts";
import { serveCommand } from "./serve.ts";
import { simulateCommand } from "./simulate.ts";

const EXIT_FAILURE = 1;
const EXIT_USAGE = 2;

/**
 * The `facedown` command. So that it starts quickly, each subcommand imports the server or the engine
 * only inside its action.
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
    .addCommand(codegenCommand(bundled))
    .addCommand(loadtestCommand(loadtest))
    .addCommand(preflightCommand(bundled))
    .addCommand(voidCommand())
    .addCommand(auditCommand(bundled))
    .addCommand(backupCommand())
    .addCommand(restoreCommand())
    .addCommand(pruneCommand())
    .addCommand(revokeCommand())
    .addCommand(resetTokenSecretCommand());
}

/** Runs that command with the process's arguments, and exits if it fails. */
export async function run(bundled: Bundled, loadtest: Loadtest): Promise<void> {
  const program = facedownCommand(bundled, loadtest);
  for (const command of [program, ...program.commands]) {
    command.exitOverride().configureOutput({
      outputError: (text, write) => write(text.replace(/^error:/, "facedown:")),
    });
  }
  try {
    // Before any game is loaded, since a game's own code may read the environment too.
    loadEnvFile();
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : EXIT_USAGE);
    console.error(`facedown: ${error instanceof Error ? error.message : error}`);
    process.exit(error instanceof UsageError ? EXIT_USAGE : EXIT_FAILURE);
  }
}
