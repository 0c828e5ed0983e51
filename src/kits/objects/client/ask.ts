import type { Session } from "../../../client/index.ts";
import { because } from "../../../engine/causes.ts";
import type { Refusal } from "../../../engine/refusal.ts";
import type { Done } from "../../../engine/requests.ts";

const LOST = because("connection-lost");

/** Sends one of a game's commands, once: after a rejoin, the moment for it has passed. */
export async function ask(
  { room, status }: Pick<Session, "room" | "status">,
  name: string,
  data: unknown = {},
): Promise<Done | Refusal> {
  if (!room || status !== "connected") return LOST;
  return room.request(name, data).catch((error: { reason?: Refusal }) => error.reason ?? LOST);
}
