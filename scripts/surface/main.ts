// Records the public surface. Read the difference before you commit it.
import { writeFileSync } from "node:fs";
import { readProduct, SURFACE, surfaceOf } from "./surface.ts";

writeFileSync(SURFACE, surfaceOf(await readProduct()));
console.log(`Wrote ${SURFACE}.`);
