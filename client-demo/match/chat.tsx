import { useState } from "preact/hooks";
import { toast } from "../design/toasts.tsx";
import { useSignal } from "../shell/signal.ts";
import type { Live } from "./live.ts";
import { Feed } from "./log.tsx";

/** What players and spectators say to each other. */
export function Chat({ live }: { live: Live }) {
  const lines = useSignal(live.chat);
  const [draft, setDraft] = useState("");
  async function send(event: Event) {
    event.preventDefault();
    if (!draft.trim()) return;
    setDraft("");
    const refusal = await live.session.chat(draft);
    if (!refusal) return;
    toast(refusal.message);
    setDraft((typed) => typed || draft);
  }
  return (
    <section class="panel chat">
      <h2>Table talk</h2>
      <Feed label="Chat">
        {lines.length === 0 && <p class="muted">Nobody has said anything.</p>}
        {lines.map(({ id, name, seat, text }) => (
          <p key={id}>
            <bdi class="speaker">{name}</bdi> {seat === null && <span class="tag">watching</span>}{" "}
            <bdi>{text}</bdi>
          </p>
        ))}
      </Feed>
      <form onSubmit={send}>
        <input
          aria-label="Say something"
          placeholder="Say something"
          autocomplete="off"
          maxLength={500}
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <button type="submit" class="button">
          Send
        </button>
      </form>
    </section>
  );
}
