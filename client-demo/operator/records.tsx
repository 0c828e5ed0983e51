import { counted } from "../pieces/words.ts";
import { change, matchPath, userPath } from "./api.ts";
import { Command } from "./controls.tsx";
import { List, momentText } from "./read.tsx";

interface Waiting {
  id: string;
  listener: string;
  attempts: number;
  problem: string | null;
  /** When it is tried next, or null once the server has given up. */
  next: number | null;
  event: { type: string; data: { match?: string } };
}

interface Logged {
  at: number;
  action: string;
  target: string;
  details: object;
}

async function retry(id?: string) {
  const { retried } = await change<{ retried: number }>("POST", "events/retry", { id });
  return `Sending ${counted(retried, "event")} again.`;
}

/** The events that have yet to be delivered. */
export function Events() {
  return (
    <section class="panel stack">
      <h2>Undelivered events</h2>
      <Command label="Send all again" run={() => retry()} />
      <List<Waiting> path="events" none="No event is waiting.">
        {({ id, listener, attempts, problem, next, event: { type, data } }) => (
          <>
            <b>{type}</b>
            <span class="tag">{listener}</span>
            {data.match && <a href={`#/${matchPath(data.match)}`}>{data.match}</a>}
            {attempts > 0 && <Command label="Send again" run={() => retry(id)} />}
            <small class="whole">
              {attempts > 0 && `${counted(attempts, "attempt")} failed: ${problem} · `}
              {next === null ? "Given up" : `Due ${momentText(next)}`}
            </small>
          </>
        )}
      </List>
    </section>
  );
}

function Target({ action, target }: Logged) {
  const isMatch = action === "createMatch" || action === "kick";
  const path = isMatch
    ? matchPath(target)
    : /^(guest|agent|user):/.test(target) && userPath(target);
  return path ? <a href={`#/${path}`}>{target}</a> : <code>{target}</code>;
}

/** What operators and the backend have done, the newest first. */
export function Log() {
  return (
    <section class="panel stack">
      <h2>Log</h2>
      <List<Logged> path="log" none="Nothing has been done yet.">
        {(entry) => (
          <>
            <b>{entry.action}</b>
            <Target {...entry} />
            <small class="whole">
              {momentText(entry.at)}
              {Object.keys(entry.details).length > 0 && ` · ${JSON.stringify(entry.details)}`}
            </small>
          </>
        )}
      </List>
    </section>
  );
}
