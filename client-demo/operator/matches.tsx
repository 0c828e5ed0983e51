import type { GameInfo, Summary } from "facedown/client";
import { change, matchPath, userPath } from "./api.ts";
import { Command, Form } from "./controls.tsx";
import { List, momentText, Read } from "./read.tsx";

type Seated = Omit<Summary, "seats"> & {
  seats: (Summary["seats"][number] & { user: string | null })[];
};

const open = (id: string) => location.assign(`#/${matchPath(id)}`);

function Marks({ match }: { match: Summary }) {
  return (
    <>
      <span class="tag">
        {match.paused && match.status === "playing" ? "paused" : match.status}
      </span>
      {match.held && <span class="tag lit">held</span>}
      {match.private && <span class="tag">private</span>}
    </>
  );
}

/** A match in a list. */
export function MatchLine({ match }: { match: Summary }) {
  const players = match.seats.filter(({ status }) => status !== "empty");
  return (
    <>
      <a href={`#/${matchPath(match.id)}`}>
        {match.game} <code>{match.id}</code>
      </a>
      <Marks match={match} />
      <small class="whole">
        {players.map(({ name }, at) => (
          <span key={`${at} ${name}`}>
            <bdi>{name}</bdi> ·{" "}
          </span>
        ))}
        {momentText(match.createdAt)}
      </small>
    </>
  );
}

/** Every match, the newest first, and a way to one by its id. */
export function Matches() {
  return (
    <section class="panel stack">
      <h2>Matches</h2>
      <Form verb="Open" send={(field) => open(field("id").split("/").at(-1) ?? "")}>
        <label class="field">
          A match's id, or a link to it
          <input name="id" required autocomplete="off" />
        </label>
      </Form>
      <List<Summary> path="matches" none="There are no matches.">
        {(match) => <MatchLine match={match} />}
      </List>
    </section>
  );
}

/** The matches that the server's rules cannot replay. */
export function Held() {
  return (
    <section class="panel stack">
      <h2>Held matches</h2>
      <p class="muted">
        The rules on this server cannot replay these, so they wait with their clocks stopped.
      </p>
      <List<Summary> path="matches?held=true" none="No match is held.">
        {(match) => <MatchLine match={match} />}
      </List>
    </section>
  );
}

function Seats({ match }: { match: Seated }) {
  const unfinished = match.status === "waiting" || match.status === "playing";
  return (
    <ol class="items" aria-label="Seats">
      {match.seats.map(({ name, status, user }, seat) => {
        const empty = status === "empty";
        const shown = <bdi>{empty ? (user ? `Kept for ${user}` : "Free seat") : name}</bdi>;
        return (
          <li key={`${seat} ${user}`}>
            {user ? <a href={`#/${userPath(user)}`}>{shown}</a> : shown}
            {status === "away" && <span class="tag">away</span>}
            {unfinished && match.waiting.includes(seat) && <span class="tag">to play</span>}
            {match.result?.winners.includes(seat) && <span class="tag lit">won</span>}
            {unfinished && user && !empty && (
              <Command
                label="Kick"
                warning={`${name} is removed for good. Once fixed seats are in play, that forfeits the match.`}
                run={() =>
                  change("POST", `${matchPath(match.id)}/kick`, { seat }).then(
                    () => "They are removed.",
                  )
                }
              />
            )}
          </li>
        );
      })}
    </ol>
  );
}

/** One match's summary, which holds nothing of its cards. */
export function Match({ id }: { id: string }) {
  return (
    <section class="panel stack">
      <Read<Seated> path={matchPath(id)}>
        {(match) => (
          <>
            <div class="row">
              <h2>{match.game}</h2>
              <code>{match.id}</code>
              <Marks match={match} />
            </div>
            <p>
              Made {momentText(match.createdAt)}. Round {match.round}, step {match.step}.
              {match.result?.reason && ` Ending: ${match.result.reason}.`}
            </p>
            <Seats match={match} />
            <h3>Terms</h3>
            <pre>{JSON.stringify(match.terms, null, 2)}</pre>
          </>
        )}
      </Read>
    </section>
  );
}

function readTerms(text: string): object {
  try {
    const terms = JSON.parse(text || "{}");
    if (terms?.constructor === Object) return terms;
  } catch {
    // Text that is not JSON gets the same answer as JSON of the wrong kind.
  }
  throw new Error('The terms must be a JSON object, such as {"turnSeconds": 60}.');
}

async function create(field: (name: string) => string, key: string) {
  const players = field("players")
    .split(/\s*\n\s*/)
    .map((line) => (line === "-" ? null : line));
  const order = { key, ...readTerms(field("terms")), game: field("game"), players };
  open((await change<{ id: string }>("POST", "matches", order)).id);
}

/** Makes a private match whose seats are kept for some users. */
export function NewMatch() {
  return (
    <section class="panel stack">
      <h2>Make a match</h2>
      <Read<GameInfo[]> path="../games">
        {(games) => (
          <Form verb="Make the match" send={create}>
            <label class="field whole">
              Game
              <select name="game">
                {games.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
            <label class="field whole">
              Players: a line for each seat, with a user's id, or a dash for anyone
              <textarea name="players" rows={4} required />
            </label>
            <label class="field whole">
              Terms, as JSON, if not the game's own
              <textarea name="terms" rows={3} placeholder='{"turnSeconds": 86400}' />
            </label>
          </Form>
        )}
      </Read>
    </section>
  );
}
