import { readFile, symlink } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";

/** Games find their data files from where their source is, so each module keeps its own address. */
const keepAddresses: Plugin = {
  name: "keep-addresses",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const address = JSON.stringify(pathToFileURL(path));
      const source = await readFile(path, "utf8");
      return { loader: "ts", contents: source.replaceAll("import.meta.url", address) };
    }),
};

/** Compiles a server's script into one file in a folder, so that it starts several times faster. */
export async function bundle(script: string, folder: string): Promise<string> {
  const outfile = join(folder, "server.mjs");
  const packages = fileURLToPath(new URL("../../node_modules", import.meta.url));
  await symlink(packages, join(folder, "node_modules"), "junction");
  await bundleAs(script, outfile);
  return outfile;
}

/** The same, into a file from which Node can already find the checkout's packages. */
export async function bundleAs(script: string, outfile: string): Promise<void> {
  await build({
    entryPoints: [script],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    // These load files of their own, or native code.
    external: ["better-sqlite3", "msgpackr-extract", "pg", "piscina", "jsonc-parser", "@pm2/io"],
    banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
    plugins: [keepAddresses],
    logLevel: "error",
  });
}
