import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { Command } from "commander";
import { prose, shellQuote, UsageError } from "./arguments.ts";
import { type Bundled, idOf } from "./games.ts";
import { type ProjectOptions, writeProject } from "./project.ts";

/** A name that is valid as a game's id, a package's name and a file's name. */
const NAME = /^(?=.{1,40}$)[a-z][a-z0-9]*(-[a-z0-9]+)*$/;

async function create(bundled: Bundled, path: string, options: ProjectOptions): Promise<void> {
  const folder = resolve(path);
  const name = basename(folder);
  if (!NAME.test(name)) {
    throw new UsageError(
      `${JSON.stringify(name)} cannot name a game. Use up to 40 lower-case letters, digits and ` +
        "dashes, starting with a letter, such as liars-dice.",
    );
  }
  if (existsSync(folder)) {
    // A folder with only `.git` in it counts as empty.
    const inside = statSync(folder).isDirectory() ? readdirSync(folder) : [name];
    if (inside.some((file) => file !== ".git")) {
      throw new UsageError(`${folder} exists, and is not an empty folder.`);
    }
  }
  // The demo picks a page by the game's id, so it would show the bundled game's page.
  if (["facedown", ...(await bundled.rooms()).map(idOf)].includes(name)) {
    throw new UsageError(`The name "${name}" is taken by Facedown or one of its games.`);
  }
  writeProject(bundled, folder, options);
  const steps = [`cd ${shellQuote(path)}`, "npm install", "npm test", "npm run dev"];
  console.log(`Made ${folder}. Next:\n\n${steps.map((step) => `  ${step}`).join("\n")}`);
}

/** `facedown new`: makes a project from the template, in a new or empty folder. */
export function newCommand(bundled: Bundled): Command {
  return new Command("new")
    .summary("make a project with a small game, a bot and tests")
    .description(
      prose(`
        Makes a project with a small hidden-card game, a bot, tests and the compiler's settings.
        The folder must be new, or empty apart from .git. The running copy of Facedown is packed
        into the project's vendor folder, so that the project installs on any machine.`),
    )
    .argument(
      "<name>",
      "the folder to make, whose name becomes the game's id: up to 40 lower-case letters, " +
        "digits and dashes, and not a bundled game's id",
    )
    .option(
      "--facedown <source>",
      "a git URL or a tarball from which npm installs Facedown (default: this copy)",
    )
    .option("--react", "add a page of your own, made with React and Vite")
    .action((name: string, options: ProjectOptions) => create(bundled, name, options));
}
