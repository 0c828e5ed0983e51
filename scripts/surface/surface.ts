import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { rooms } from "../../rooms/index.ts";
import { facedownCommand } from "../../src/cli/run.ts";
import { describeCommands } from "./commands.ts";
import { compileDeclarations, type Declarations } from "./declarations.ts";
import { describeExports } from "./exports.ts";
import { describeServer } from "./server.ts";
import { describeSettings } from "./settings.ts";

/** Where the surface is recorded. */
export const SURFACE = "SURFACE.md";

const HEAD = `# The public surface

All that a release promises to keep, as [docs/contributing.md](docs/contributing.md#what-is-public)
explains. \`npm run surface\` writes this file from the compiler's output and a running server, and a
test fails if the two differ.`;

/** What the surface is read from. */
export interface Product {
  declarations: Declarations;
  command: Command;
  server: Awaited<ReturnType<typeof describeServer>>;
}

/** Compiles and starts the checkout. */
export async function readProduct(): Promise<Product> {
  return {
    declarations: compileDeclarations(),
    command: facedownCommand({ rooms: async () => rooms, page: "", root: "." }, async () => {}),
    server: await describeServer(rooms),
  };
}

const section = (title: string, lines: string[], language = "text") =>
  [`## ${title}`, "", `\`\`\`${language}`, ...lines, "```"].join("\n");

/** The text of the surface's file. */
export function surfaceOf({ declarations, command, server }: Product): string {
  const exports = describeExports(declarations);
  const codes = /type RefusalCode = (.*);/.exec(exports.get("facedown") ?? "")?.[1] ?? "";
  const sections = [
    section("Commands", describeCommands(command)),
    section("Settings", describeSettings()),
    section("HTTP routes", server.routes),
    section("Metrics", server.metrics),
    section("Requests to a room", server.requests),
    section("Messages from a room", server.messages),
    section("Refusal codes", codes.replaceAll('"', "").split(" | ")),
    section("Close codes", server.closeCodes),
    section("Games, with the state that is sent (`?` is filtered)", server.games),
    ...[...exports].map(([entry, text]) => section(`\`${entry}\``, [text], "ts")),
  ];
  return `${[HEAD, ...sections].join("\n\n")}\n`;
}

/** The surface as it was last recorded. */
export const recordedSurface = (): string => readFileSync(SURFACE, "utf8").replaceAll("\r", "");
