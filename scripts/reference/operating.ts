import { mock } from "node:test";
import { Command } from "commander";
import { run } from "../../src/cli/run.ts";
import { readSettings } from "../../src/server/settings.ts";
import { declared } from "./comments.ts";
import { blocks, code, linkTo, sentence, table } from "./markdown.ts";

const defaults = readSettings({}, {});

function variablesOf(file: string, name: string, values: object, prefix = ""): string {
  const { comment, members } = declared(file, name);
  const rows = members.map(({ name, comment }) => [
    code(prefix + name.replace(/[A-Z]/g, "_$&").toUpperCase()),
    code(name),
    Reflect.get(values, name) === undefined ? "" : code(Reflect.get(values, name)),
    comment,
  ]);
  return blocks(comment, table(["Variable", "In code", "Default", "Meaning"], rows));
}

/** Every environment variable but the limits. */
export const settingsPage = (): string =>
  blocks(
    declared("src/server/settings.ts", "Settings").comment,
    variablesOf("src/server/settings.ts", "SETTINGS", defaults),
  );

/** Every limit. */
export const limitsPage = (): string =>
  variablesOf("src/process/limits.ts", "DEFAULT_LIMITS", defaults.limits, "LIMIT_");

/** The program that `run` builds, caught before it reads any argument. */
async function program(): Promise<Command> {
  const parsing = mock.method(Command.prototype, "parseAsync", async () => {});
  await run({ root: ".", page: "", rooms: async () => [] }, undefined as never);
  parsing.mock.restore();
  return parsing.mock.calls[0]?.this as Command;
}

const withSubcommands = (command: Command): Command[] => [
  command,
  ...command.commands.flatMap(withSubcommands),
];
const nameOf = (command: Command): string =>
  (command.parent ? `${nameOf(command.parent)} ` : "") + command.name();

function helpOf(command: Command): string {
  let help = "";
  command.configureOutput({
    writeOut: (text) => {
      help += text;
    },
    getOutHelpWidth: () => 100,
    getOutHasColors: () => false,
  });
  command.outputHelp();
  return blocks(`## ${nameOf(command)}`, `\`\`\`text\n${help.trim()}\n\`\`\``);
}

/** What `--help` prints for every command. */
export async function cliPage(): Promise<string> {
  const commands = withSubcommands(await program());
  const rows = commands
    .slice(1)
    .map((each) => [linkTo(nameOf(each)), sentence(each.summary() || each.description())]);
  return blocks(table(["Command", "Use it to"], rows), commands.map(helpOf));
}
