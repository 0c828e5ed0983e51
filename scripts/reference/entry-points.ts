import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Application, Converter, ReflectionKind, type TypeDocOptions } from "typedoc";
import type { PluginOptions } from "typedoc-plugin-markdown";

const kits = readdirSync("src/kits", { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll("\\", "/"))
  .flatMap((path) => /^(.*)\/index\.ts$/.exec(path)?.[1] ?? [])
  .sort();

/** What a program can import, each with its source and its page. */
export const ENTRY_POINTS = [
  ...["", "/server", "/client", "/react", "/testing", "/simulate"],
  ...kits.map((kit) => `/kits/${kit}`),
].map((path) => ({
  name: `facedown${path}`,
  file: `src${path}/index.ts`,
  page: path.slice(1).replaceAll("/", "-") || "facedown",
}));

const OPTIONS: TypeDocOptions & PluginOptions & { placeInternalsInOwningModule: true } = {
  entryPoints: ENTRY_POINTS.map(({ file }) => file),
  tsconfig: "scripts/reference/entry-points.json",
  plugin: ["typedoc-plugin-markdown", "typedoc-plugin-missing-exports"].map((name) =>
    import.meta.resolve(name),
  ),
  // `npm run typecheck` does that, with the project's own compiler.
  skipErrorChecking: true,
  logLevel: "Error",
  readme: "none",
  disableSources: true,
  excludeExternals: true,
  // Types that are not exported are shown too, but not the server's inner parts that they name.
  externalPattern: [
    "**/node_modules/**",
    "**/src/{runtime,store,cluster,colyseus}/**",
    "**/src/runner/!(hosted-game).ts",
    "**/src/room/{host,broadcaster,connections}.ts",
    "**/src/client/rejoin.ts",
  ],
  excludeInternal: true,
  placeInternalsInOwningModule: true,
  groupOrder: ["Functions", "Classes", "Variables", "*"],
  sort: ["source-order"],
  router: "module",
  hidePageHeader: true,
  hideBreadcrumbs: true,
  hidePageTitle: true,
  useCodeBlocks: true,
  expandParameters: true,
  expandObjects: true,
  parametersFormat: "table",
  interfacePropertiesFormat: "table",
  classPropertiesFormat: "table",
  typeAliasPropertiesFormat: "table",
  typeDeclarationFormat: "table",
  propertyMembersFormat: "table",
  tableColumnSettings: { hideInherited: true, hideOverrides: true, hideSources: true },
};

/** The first three have pages of their own, and the others are inner parts of the client. */
const LEFT_OUT = ["CAUSES", "SETTINGS", "DEFAULT_LIMITS", "Link", "LinkEnd", "Tokens"];

const AFTER_PLUGINS = -1000;

/** A section that has no comment, and so says only what the signature above it does. */
const BARE = String.raw`#{4,6} (?:Type Parameters|Parameters|Returns)\n\n(?!.*Description)(?:.+\n)+(?:\n(?=#|\*\*\*)|$)`;

/** Puts one line of links in place of the sections that repeat a signature. */
const shortened = (page: string) =>
  page
    .replace(new RegExp(`(?:${BARE})+`, "g"), (sections) => {
      const links = new Set(
        sections.replace(/^.*\*extends\*.*$/gm, "").match(/\[`\w+`\]\([^)]+\)/g),
      );
      return links.size > 0 ? `See ${[...links].join(", ")}.\n\n` : "";
    })
    .replace(/<a id=[^>]*><\/a> |^#+ Get Signature\n\n|^\*\*\*\n\n| +$/gm, "")
    .replaceAll("__namedParameters", "options");

/** TypeDoc's page for each entry point, by the page's name. */
export async function entryPages(): Promise<Record<string, string>> {
  const out = mkdtempSync(join(tmpdir(), "facedown-reference-"));
  try {
    const app = await Application.bootstrapWithPlugins({ ...OPTIONS, out });
    app.converter.on(
      Converter.EVENT_RESOLVE_BEGIN,
      ({ project }) => {
        for (const module of project.getChildrenByKind(ReflectionKind.Module)) {
          const entry = ENTRY_POINTS.find(({ file }) => file === `src/${module.name}/index.ts`);
          module.name = entry?.page ?? "facedown";
          const unwanted = module.children?.filter(({ name }) => LEFT_OUT.includes(name)) ?? [];
          for (const child of unwanted) project.removeReflection(child);
        }
      },
      AFTER_PLUGINS,
    );
    const project = await app.convert();
    if (project) await app.generateOutputs(project);
    if (app.logger.hasErrors()) throw new Error("TypeDoc failed");
    return Object.fromEntries(
      ENTRY_POINTS.map(({ page }) => [
        page,
        shortened(readFileSync(join(out, `${page}.md`), "utf8")),
      ]),
    );
  } finally {
    rmSync(out, { recursive: true });
  }
}
