import { defineConfig } from "vitest/config";
import usual from "../../vitest.config.ts";

// Apart from `npm test`, since these need the npm registry.
export default defineConfig({
  ...usual,
  test: { ...usual.test, include: ["test/package/*.test.ts"], exclude: [] },
});
