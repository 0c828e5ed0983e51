import { objectCommand } from "facedown/kits/objects";
import { type Sandbox, world } from "../../../schema/sandbox.ts";

type NoFields = Record<never, never>;

export const removing = objectCommand<Sandbox, NoFields>({}, ({ state }, thing) =>
  world.despawn(state, thing),
);

// @ts-expect-error: whatever a command returns is taken for a refusal
export const counting = objectCommand<Sandbox, NoFields>({}, (_context, thing) => thing.touched);
