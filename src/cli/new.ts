import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { Command } from "commander";
import { shellQuote, UsageError } from "./arguments.ts";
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
    .description("make a project with a small game, a bot and tests")
    .argument("<name>", "the game's id, and the folder to make; it may be a path")
    .option(
      "--facedown <source>",
      "where npm gets Facedown, such as a git URL (default: this copy, packed into the project)",
    )
    .option("--react", "add a page of your own, made with React and Vite")
    .action((name: string, options: ProjectOptions) => create(bundled, name, options));
}
