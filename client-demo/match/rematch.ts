// The server tells of a rematch once, and forgets it when the old match is unloaded.
import { isRefusal } from "facedown";
import type { Rematch, Session, Summary } from "facedown/client";
import { client } from "../shell/identity.ts";
import { keep, recall } from "../shell/kept.ts";
import { signal } from "../shell/signal.ts";

type Kept = Rematch & { after: string };

/** Follows the offer of a rematch, and keeps the latest so that it outlives a reload. */
export function followRematch(session: Session) {
  const offer = signal<Rematch | undefined>(undefined);
  function hear(rematch: Rematch): void {
    keep("rematch", { ...rematch, after: session.id } satisfies Kept);
    offer.set(rematch);
  }
  session.on("rematch", hear);

  const kept = recall("rematch") as Kept | null;
  if (kept?.after === session.id) {
    client.get<Summary>(`/games/${session.game}/${kept.id}`).then(
      ({ status }) => status === "waiting" && offer.set(kept),
      // With no offer to show, the button asks the server.
      () => {},
    );
  }

  /** The id of the next match: the one on offer, or else a new one. */
  async function ask(): Promise<string> {
    const answer = offer.value ?? (await session.rematch());
    if (isRefusal(answer)) throw answer;
    hear(answer);
    return answer.id;
  }
  return { offer, ask };
}
