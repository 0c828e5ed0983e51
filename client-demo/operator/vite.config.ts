import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

// A build of its own, so that a server with another page at `/` has this one too.
export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  base: "./",
  build: { outDir: "../../dist/operator-page", emptyOutDir: true, assetsInlineLimit: 0 },
});
