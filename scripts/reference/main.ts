// Writes docs/reference/ from the code's declarations, or writes it to the folder that is given.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { rooms } from "../../rooms/index.ts";
import { serve } from "../../src/server/serve.ts";
import { demoPage } from "./demo.ts";
import { ENTRY_POINTS, entryPages } from "./entry-points.ts";
import { gamesPage } from "./games.ts";
import { httpPage } from "./http.ts";
import { blocks, code } from "./markdown.ts";
import { cliPage, limitsPage, matchFilePage, settingsPage } from "./operating.ts";
import { errorsPage, messagesPage } from "./protocol.ts";

const [folder = "docs/reference"] = process.argv.slice(2);
const NOTICE = "<!-- Written by `npm run docs`. To change it, edit the comments in the code. -->";

// A variable that is set, even to nothing, is not read from a developer's `.env`.
process.env.REDIS_URL = "";
const server = await serve({
  rooms,
  host: "127.0.0.1",
  port: 0,
  databaseUrl: "sqlite::memory:",
  logLevel: "silent",
});
const get = async (path: string) => (await fetch(server.url + path)).json();
const [openApi, games] = [await get("/openapi.json"), await get("/games")];
await server.close();

const entries = await entryPages();
const PARTS: Record<string, [name: string, title: string, text: string | undefined][]> = {
  "What you can import": ENTRY_POINTS.map(({ name, page }) => [page, code(name), entries[page]]),
  "Talking to a server": [
    ["messages", "Socket messages and join options", messagesPage()],
    ["http", "HTTP routes", httpPage(openApi)],
    ["errors", "Errors", errorsPage()],
    ["games", "The bundled games", gamesPage(games)],
  ],
  "Running a server": [
    ["cli", "Commands", cliPage()],
    ["settings", "Settings", settingsPage()],
    ["limits", "Limits", limitsPage()],
    ["match-files", "Match files", matchFilePage()],
    ["demo", "The demo page", demoPage()],
  ],
};
const index = blocks(
  "These pages are generated from the code. A `?` after a field's name means that it is optional.",
  Object.entries(PARTS).flatMap(([heading, pages]) => [
    `## ${heading}`,
    pages.map(([name, title]) => `- [${title}](${name}.md)`).join("\n"),
  ]),
);

mkdirSync(folder, { recursive: true });
if (folder === "docs/reference") for (const old of readdirSync(folder)) rmSync(join(folder, old));
for (const [name, title, text] of [
  ["README", "Reference", index],
  ...Object.values(PARTS).flat(),
]) {
  writeFileSync(join(folder, `${name}.md`), `${blocks(NOTICE, `# ${title}`, text?.trim())}\n`);
}
