import { onTestFinished, vi } from "vitest";
import * as chance from "../../src/engine/chance.ts";

/** Until the test ends, a server in this process deals every new match from this seed. */
export function dealFrom(seed) {
  const randomSeed = vi.spyOn(chance, "randomSeed").mockReturnValue(seed);
  onTestFinished(() => randomSeed.mockRestore());
}
