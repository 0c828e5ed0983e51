import type { Session } from "../../../client/index.ts";
import { type Refusal, refuse } from "../../../engine/refusal.ts";
import type { Done } from "../../../engine/requests.ts";

const LOST = refuse("unavailable", "The connection was lost.");

/** Sends one of a game's commands, once: after a rejoin, the moment for it has passed. */
export async function ask(
  { room, status }: Pick<Session, "room" | "status">,
  name: string,
  data: unknown = {},
): Promise<Done | Refusal> {
  if (!room || status !== "connected") return LOST;
  return room.request(name, data).catch((error: { reason?: Refusal }) => error.reason ?? LOST);
}
