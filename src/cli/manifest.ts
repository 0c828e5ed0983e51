import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Bundled } from "./games.ts";

/** The parts of Facedown's package.json that the command reads. */
export interface Manifest {
  version: string;
  description: string;
  files: string[];
  engines: object;
  allowScripts: object;
  devDependencies: Record<string, string>;
}

/** Reads Facedown's own package.json. */
export const readManifest = ({ root }: Bundled): Manifest =>
  JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
