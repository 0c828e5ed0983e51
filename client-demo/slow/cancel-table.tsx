import type { Offer } from "facedown";
import type { OwnMatch } from "facedown/client";
import { useState } from "preact/hooks";
import { Confirm } from "../design/confirm.tsx";
import { attempt } from "../design/toasts.tsx";
import { client } from "../shell/identity.ts";
import { pollNow } from "../shell/polling.ts";

const QUESTIONS = {
  cancel: {
    title: "Cancel the table?",
    verb: "Yes, close the table",
    children: "It closes for everyone, and any chips go back.",
  },
  leave: {
    title: "Leave the table?",
    verb: "Yes, leave",
    children: "Somebody else made it, so it stays open. Any chips of yours go back.",
  },
};

/** For a slow table that has not started: its maker closes it, and anyone else gives their seat up. */
export function CancelTable({ match: { game, id } }: { match: OwnMatch }) {
  const [asking, setAsking] = useState<{ name: keyof typeof QUESTIONS; step: number }>();
  const path = `/games/${game}/${id}`;

  async function ask() {
    const turn = await client.get<{ actions: Offer[]; step: number; state: { round: number } }>(
      `${path}/turn`,
    );
    if (turn.state.round > 0) throw new Error("Play has begun at that table.");
    const isMaker = turn.actions.some(({ name }) => name === "cancel");
    setAsking({ name: isMaker ? "cancel" : "leave", step: turn.step });
  }
  const act = () =>
    client.colyseus.http.post(`${path}/act`, { body: { id: `lobby-${Date.now()}`, ...asking } });
  return (
    <>
      <button type="button" class="button quiet" onClick={() => attempt(ask)}>
        Cancel
      </button>
      {asking && (
        <Confirm
          {...QUESTIONS[asking.name]}
          onConfirm={() => attempt(act).then(pollNow)}
          onClose={() => setAsking(undefined)}
        />
      )}
    </>
  );
}
