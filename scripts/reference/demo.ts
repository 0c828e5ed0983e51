import { declared, described } from "./comments.ts";
import { blocks } from "./markdown.ts";

/** The demo's addresses, its generic table, and what a game's own table is given. */
export const demoPage = (): string =>
  blocks(
    "## Addresses",
    declared("client-demo/shell/app.tsx", "App").comment,
    "## The generic table",
    declared("client-demo/generic/table.tsx", "GenericTable").comment,
    ["GamePage", "Cover", "TableProps", "Frame", "Prompt"].map((name) =>
      blocks(`## ${name}`, described("client-demo/page.ts", name)),
    ),
  );
