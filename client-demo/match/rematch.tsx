import { isRefusal } from "facedown";
import type { Summary } from "facedown/client";
import { useMemo } from "preact/hooks";
import type { Frame } from "../page.ts";
import { listOf } from "../pieces/words.ts";
import { linkTo } from "../shell/address.ts";
import { client } from "../shell/identity.ts";
import { useLoaded } from "../shell/loading.tsx";
import { isSlow } from "../slow/terms.ts";
import { takesChips } from "../wallet/price.ts";
import { type Consent, type Live, showMatch } from "./live.ts";
import { memorize, memoryOf } from "./memory.ts";

/** Offers a rematch or accepts the one on offer, and sits down there. */
export async function playAgain(live: Live, consent: Consent): Promise<void> {
  const { session, page } = live;
  const next = await session.rematch();
  if (isRefusal(next)) throw next;
  const others = session.state.seats
    .filter(
      ({ seat, kind, status }) => seat !== session.seat && kind !== "bot" && status !== "empty",
    )
    .map(({ name }) => name);
  memorize(session.id, { rematch: next.id });
  memorize(next.id, { follows: { id: session.id, others } });
  await showMatch(live, await client.join(page.spec ?? session.game, next.id, consent));
}

/** The link to this match's rematch, if the viewer has been there and it has begun. */
export function useBegunRematch({ session: { game, id } }: Live, offer: unknown) {
  return useLoaded(async () => {
    const next = memoryOf(id).rematch;
    const begun = next && (await client.get<Summary>(`/games/${game}/${next}`)).round > 0;
    return begun ? linkTo("play", game, next) : undefined;
  }, [offer]).value;
}

/** In a rematch that has not begun: who is awaited, and what leaving does to the offer. */
export function RematchNotice({ live, frame }: { live: Live; frame: Frame }) {
  const { id, game, terms } = live.session;
  const { follows } = useMemo(() => memoryOf(id), [id]);
  const { round, over, seats } = frame.after;
  if (!follows || round > 0 || over) return null;
  const awaited = follows.others.filter((other) => !seats.some(({ name }) => name === other));
  const refund = takesChips(live, terms.rules) ? ", and your chips go back" : "";
  const sentences =
    frame.seat === null
      ? ["You have no seat in this rematch yet."]
      : [
          awaited.length > 0 && `Waiting for ${listOf(awaited)} to accept the rematch.`,
          !isSlow(terms) && `If you leave this page, you give the seat up${refund}.`,
        ];
  return (
    <p class="notice wrapping">
      {sentences.filter(Boolean).join(" ")}
      <a class="button" href={linkTo("play", game, follows.id)}>
        Back to the last match
      </a>
    </p>
  );
}
