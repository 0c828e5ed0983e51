import { defineConfig } from "vitest/config";
import { common } from "../../vitest.config.ts";

// Apart from `npm test`, since these need the npm registry.
export default defineConfig({
  resolve: { tsconfigPaths: true },
  test: { ...common, include: ["test/package/*.test.ts"] },
});
