import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const server = `http://127.0.0.1:${process.env.PORT ?? 2567}`;

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  base: "./",
  resolve: { tsconfigPaths: true },
  // The scan for dependencies does not read tsconfig.json.
  optimizeDeps: { rolldownOptions: { transform: { jsx: { importSource: "preact" } } } },
  build: {
    outDir: "../dist/client-demo",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    // Else whatever draws a card would bring the 400 kB of tables that rank poker hands.
    rolldownOptions: {
      treeshake: { moduleSideEffects: (id) => (id.includes("/kits/cards/") ? false : undefined) },
    },
  },
  server: {
    proxy: {
      "/api": { target: server, ws: true, rewrite: (path) => path.replace(/^\/api/, "") },
    },
  },
});
