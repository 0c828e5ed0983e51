import { useLobby } from "facedown/react";
import { gameSpec } from "../schema/my-game.ts";
import { client } from "./client.ts";

function show(id: string | undefined) {
  if (id) location.hash = id;
}

/** Starts a match, or lists those that wait for a player. */
export function Lobby() {
  const { status, tables, create, busy, problem } = useLobby(client, gameSpec);
  return (
    <>
      <fieldset disabled={busy}>
        <button
          type="button"
          onClick={() => create({ bots: gameSpec.seats.default - 1 }).then(show)}
        >
          Play a bot
        </button>
        <button type="button" onClick={() => create({ turnSeconds: 300 }).then(show)}>
          Open a table
        </button>
      </fieldset>
      {problem && <p role="alert">{problem.message}</p>}
      <h2>Open tables</h2>
      {tables.length === 0 && (
        <p>{status === "connected" ? "Nobody is waiting." : "Connecting…"}</p>
      )}
      <ul>
        {tables.map(({ id, seats }) => (
          <li key={id}>
            <a href={`#${id}`}>Join {seats.find(({ name }) => name)?.name}</a>
          </li>
        ))}
      </ul>
    </>
  );
}
