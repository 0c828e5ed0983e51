import react from "@vitejs/plugin-react";
import { defineConfig, loadEnv } from "vite";

export default defineConfig(({ mode }) => {
  const port = loadEnv(mode, process.cwd(), "PORT").PORT || 2567;
  return {
    plugins: [react()],
    // The server prints the inspector's link in the same terminal.
    clearScreen: false,
    build: { outDir: "../dist", emptyOutDir: true },
    server: {
      // The rules and the database are not for a browser.
      fs: { allow: [".", "../schema", "../node_modules"] },
      proxy: {
        "/api/": {
          target: `http://127.0.0.1:${port}`,
          ws: true,
          rewrite: (path) => path.slice("/api".length),
        },
      },
    },
  };
});
