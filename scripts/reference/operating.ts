import type { Command } from "commander";
import { facedownCommand } from "../../src/cli/run.ts";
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

/** The lines of a file that `facedown replay export` writes. */
export const matchFilePage = (): string =>
  blocks(
    ["headSchema", "stepSchema"].flatMap((schema) => {
      const { comment, members } = declared("src/replay/match-file.ts", schema);
      const rows = members.map((member) => [code(member.name), member.comment]);
      return [comment, table(["Field", "Meaning"], rows)];
    }),
  );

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
export function cliPage(): string {
  const bundled = { root: ".", page: "", rooms: async () => [] };
  const commands = withSubcommands(facedownCommand(bundled, undefined as never));
  const rows = commands
    .slice(1)
    .map((each) => [linkTo(nameOf(each)), sentence(each.summary() || each.description())]);
  return blocks(table(["Command", "Use it to"], rows), commands.map(helpOf));
}
