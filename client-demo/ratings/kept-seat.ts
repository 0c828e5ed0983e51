import { showMatch } from "../match/live.ts";
import { client } from "../shell/identity.ts";
import { loadGame } from "../shell/pages.ts";

/** Takes the seat that the queue or a tournament has kept for this guest, and shows the match. */
export async function takeKeptSeat(game: string, id: string): Promise<void> {
  const listed = await loadGame(game);
  await showMatch(listed, await client.join(listed.page.spec ?? game, id));
}
