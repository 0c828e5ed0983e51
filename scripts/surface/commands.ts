import type { Command, Option } from "commander";

function describeOption({ flags, mandatory, defaultValue }: Option): string {
  const usual = defaultValue === undefined ? "" : ` = ${JSON.stringify(defaultValue)}`;
  return `  ${flags}${mandatory ? " (required)" : usual}`;
}

/** A command and those under it, each with its arguments and flags. */
export function describeCommands(command: Command, above: string[] = []): string[] {
  const words = [...above, [command.name(), ...command.aliases()].join("|")];
  const given = command.registeredArguments.map((argument) => {
    const name = argument.name() + (argument.variadic ? "..." : "");
    return argument.required ? `<${name}>` : `[${name}]`;
  });
  return [
    [...words, ...given].join(" "),
    ...command.options.map(describeOption),
    ...command.commands.flatMap((under) => describeCommands(under, words)),
  ];
}
