import { useEffect, useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { sentenceOf } from "../design/problems.ts";
import { toast } from "../design/toasts.tsx";
import { useSignal } from "../shell/signal.ts";
import { Audience } from "./audience.tsx";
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

/** The channels that everyone reads, and whose lines need no mark. */
const OPEN = ["table", "spectators"];

/** What players and spectators say to each other. */
export function Chat({ live }: { live: Live }) {
  const lines = useSignal(live.chat);
  const channels = useSignal(live.channels);
  const [picked, setPicked] = useState("");
  const channel = channels.includes(picked) ? picked : channels[0];
  // Each channel has its own draft and field, so that words meant for a few never go to the table.
  const [drafts, setDrafts] = useState<ReadonlyMap<string | undefined, string>>(new Map());
  const draft = drafts.get(channel) ?? "";
  const edit = (change: (typed: string) => string) =>
    setDrafts((all) => new Map(all).set(channel, change(all.get(channel) ?? "")));
  async function send(event: Event) {
    event.preventDefault();
    if (!draft.trim()) return;
    edit(() => "");
    const refusal = await live.session.chat(draft, channel);
    if (!refusal) return;
    toast(sentenceOf(refusal));
    edit((typed) => typed || draft);
  }
  const isPrivate = channel !== undefined && !OPEN.includes(channel);
  const invitation = isPrivate ? `Say something to: ${channel}` : "Say something";
  return (
    <section id={PANEL} class="panel chat">
      <h2>Table talk</h2>
      <Audience live={live} />
      <Feed label="Chat">
        {lines.length === 0 && <p class="muted">Nobody has said anything.</p>}
        {lines.map(({ id, name, seat, text, channel }) => (
          <p key={id}>
            {!OPEN.includes(channel) && <span class="tag channel">{channel}</span>}{" "}
            <bdi class="speaker">{name}</bdi> {seat === null && <span class="tag">watching</span>}{" "}
            <bdi>{text}</bdi>
          </p>
        ))}
      </Feed>
      {channels.length > 1 && (
        <select
          aria-label="Channel"
          value={channel}
          onChange={(event) => setPicked(event.currentTarget.value)}
        >
          {channels.map((name) => (
            <option key={name} value={name}>
              To: {name}
            </option>
          ))}
        </select>
      )}
      <form key={channel} class={isPrivate ? "private" : undefined} onSubmit={send}>
        <input
          aria-label={invitation}
          placeholder={channel === undefined ? "You cannot speak now" : invitation}
          disabled={channel === undefined}
          autocomplete="off"
          maxLength={500}
          value={draft}
          onInput={({ currentTarget: { value } }) => edit(() => value)}
        />
        <button type="submit" class="button" disabled={channel === undefined}>
          Send
        </button>
      </form>
    </section>
  );
}
