import { useEffect, useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { sentenceOf } from "../design/problems.ts";
import { toast } from "../design/toasts.tsx";
import { useSignal } from "../shell/signal.ts";
import type { Live } from "./live.ts";
import { Feed } from "./log.tsx";

const PANEL = "chat";

/** For the bar, where the chat is below the table: leads there, and counts the lines not yet seen. */
export function ChatButton({ live }: { live: Live }) {
  const lines = useSignal(live.chat);
  const [inSight, setInSight] = useState(false);
  const [read, setRead] = useState(() => lines.at(-1)?.id);
  const latest = lines.at(-1)?.id;
  useEffect(() => {
    const watcher = new IntersectionObserver(
      (changes) => setInSight((changes.at(-1)?.intersectionRatio ?? 0) >= 0.5),
      { threshold: 0.5 },
    );
    watcher.observe(document.getElementById(PANEL) as Element);
    return () => watcher.disconnect();
  }, []);
  useEffect(() => {
    if (inSight) setRead(latest);
  }, [inSight, latest]);

  const unread = inSight ? 0 : lines.length - 1 - lines.findIndex(({ id }) => id === read);
  const go = () =>
    inSight ? scrollTo(0, 0) : document.getElementById(PANEL)?.scrollIntoView(false);
  return (
    <button type="button" class="button quiet chat-button" onClick={go}>
      <Icon name={inSight ? "back" : "chat"} />
      <span class="bar-label">{inSight ? "Table" : "Chat"}</span>
      {unread > 0 && (
        <span class="badge">
          {unread}
          <span class="unseen"> new</span>
        </span>
      )}
    </button>
  );
}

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
    toast(sentenceOf(refusal));
    setDraft((typed) => typed || draft);
  }
  return (
    <section id={PANEL} class="panel chat">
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
