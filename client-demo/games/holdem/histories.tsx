import type { EventOf } from "facedown";
import type { StepEvents } from "facedown/client";
import { type Holdem, holdem } from "../../../schema/holdem.ts";
import { Dialog } from "../../design/dialog.tsx";
import { Icon } from "../../design/icon.tsx";
import { attempt } from "../../design/toasts.tsx";
import { download } from "../../match/tools.tsx";
import { client } from "../../shell/identity.ts";
import { useLoaded } from "../../shell/loading.tsx";

const MOST_LISTED = 4;

/** The numbers of the last few hands that were played to the end, newest first. */
async function finishedHands(id: string): Promise<number[]> {
  const steps = await client.get<StepEvents<EventOf<Holdem>>[]>(`/games/${holdem.id}/${id}/events`);
  const finished = new Set<number>();
  let round: number | undefined;
  for (const event of steps.flatMap(({ events }) => events)) {
    if (event.type === "newHand") round = event.round;
    if (event.type === "won" && round) finished.add(round);
    if (event.type === "roundOver" && !event.reason) finished.add(event.round);
  }
  return [...finished].reverse().slice(0, MOST_LISTED);
}

/** Offers the latest hands, and the whole sitting, as files. */
export function Histories({ id, onClose }: { id: string; onClose(): void }) {
  const { value: hands, problem } = useLoaded(() => finishedHands(id), [id]);
  const save = (label: string, query: string, look = "") => (
    <button
      key={label}
      type="button"
      class={`button ${look}`}
      onClick={() => attempt(() => download(holdem.id, id, `ohh${query}`))}
    >
      <Icon name="download" />
      {label}
    </button>
  );
  return (
    <Dialog title="Hand histories" onClose={onClose}>
      <div class="stack">
        <p class="muted">
          Files in the Open Hand History format, for poker trackers. They hold only the cards that
          you saw.
        </p>
        {problem && <p role="alert">{problem}</p>}
        {hands?.length === 0 && <p>A hand can be saved once it has ended.</p>}
        {hands?.map((round, at) =>
          save(at === 0 ? `The latest hand, ${round}` : `Hand ${round}`, `?round=${round}`),
        )}
        {hands && hands.length > 0 && save("The whole sitting", "", "primary")}
      </div>
    </Dialog>
  );
}
