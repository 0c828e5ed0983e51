import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, sep } from "node:path";
import { type Bundled, readManifest } from "./games.ts";

/** What the template calls its game, in paths and in text. */
const PLACEHOLDER = /my-game|My Game/g;
const TOOLS = ["@types/node", "typescript", "vitest"];

const TSCONFIG = {
  compilerOptions: {
    target: "ES2023",
    module: "NodeNext",
    types: ["node"],
    strict: true,
    noUncheckedIndexedAccess: true,
    verbatimModuleSyntax: true,
    experimentalDecorators: true,
    useDefineForClassFields: false,
    rewriteRelativeImportExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  },
};

const SCRIPTS = {
  start: "facedown serve",
  dev: "facedown serve --dev",
  test: "vitest run",
  typecheck: "tsc",
  check: "facedown check",
  simulate: "facedown simulate",
};

/** What a page of React and Vite adds to a project. Its files are the template's `page/`. */
const PAGE = {
  tools: ["@types/react", "@types/react-dom", "@vitejs/plugin-react", "react", "react-dom", "vite"],
  // Its next major version needs Node 22.
  otherTools: { concurrently: "^9.2.1" },
  compilerOptions: { jsx: "react-jsx", types: ["node", "vite/client"] },
  scripts: {
    start: "facedown serve --page dist",
    dev: 'concurrently --kill-others --names server,page "facedown serve --dev" "vite page"',
    build: "vite build page",
  },
};

/** The options of `facedown new`. */
export interface ProjectOptions {
  /** Where npm gets Facedown. */
  facedown?: string;
  react?: boolean;
}

function write(file: string, content: string | object): void {
  fs.mkdirSync(dirname(file), { recursive: true });
  const text = typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`;
  fs.writeFileSync(file, text);
}

/**
 * Packs this copy of Facedown into a project's `vendor/`, and returns the dependency on it. The
 * place that this copy was installed from may not exist later, or on another machine.
 */
function vendor(bundled: Bundled, folder: string): string {
  const manifest = readManifest(bundled);
  const tarball = `facedown-${manifest.version}.tgz`;
  if (!fs.existsSync(join(bundled.root, "dist"))) throw new Error('Run "npm run build" first.');
  const staging = fs.mkdtempSync(join(tmpdir(), "facedown-"));
  try {
    for (const name of [...manifest.files, "LICENSE", "README.md"]) {
      const from = join(bundled.root, name);
      if (fs.existsSync(from)) fs.cpSync(from, join(staging, name), { recursive: true });
    }
    // Drop the scripts: some versions of npm always run `prepare`, and this copy is already built.
    write(join(staging, "package.json"), { ...manifest, scripts: undefined });
    const packed = spawnSync("npm pack", { cwd: staging, shell: true, encoding: "utf8" });
    if (packed.status !== 0) throw new Error(`npm could not pack Facedown:\n${packed.stderr}`);
    fs.cpSync(join(staging, tarball), join(folder, "vendor", tarball));
    return `file:vendor/${tarball}`;
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
}

/** Writes a project from the template. Its game is named after its folder. */
export function writeProject(bundled: Bundled, folder: string, options: ProjectOptions): void {
  const page = options.react ? PAGE : undefined;
  const tools = [...TOOLS, ...(page?.tools ?? [])].sort();
  const name = basename(folder);
  const title = name.replaceAll("-", " ").replace(/\b\w/g, (first) => first.toUpperCase());
  const named = (text: string) =>
    text.replace(PLACEHOLDER, (found) => (found === "my-game" ? name : title));
  const { engines, allowScripts, devDependencies } = readManifest(bundled);
  write(join(folder, "package.json"), {
    name,
    private: true,
    type: "module",
    engines,
    scripts: { ...SCRIPTS, ...page?.scripts },
    allowScripts,
    dependencies: { facedown: options.facedown ?? vendor(bundled, folder) },
    devDependencies: {
      ...Object.fromEntries(tools.map((tool) => [tool, devDependencies[tool]])),
      ...page?.otherTools,
    },
  });
  const compilerOptions = { ...TSCONFIG.compilerOptions, ...page?.compilerOptions };
  write(join(folder, "tsconfig.json"), { compilerOptions });
  // Not in the template, since npm leaves every .gitignore out of a package.
  write(join(folder, ".gitignore"), `node_modules\n/data\n${page ? "/dist\n" : ""}.env\n`);
  const template = join(bundled.root, "templates", "my-game");
  for (const file of fs.readdirSync(template, { recursive: true, encoding: "utf8" })) {
    if (fs.statSync(join(template, file)).isDirectory()) continue;
    if (!page && file.startsWith(`page${sep}`)) continue;
    write(join(folder, named(file)), named(fs.readFileSync(join(template, file), "utf8")));
  }
}
