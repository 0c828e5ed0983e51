import { useSyncExternalStore } from "react";
import { gameSpec } from "../schema/my-game.ts";
import { Lobby } from "./lobby.tsx";
import { Table } from "./table.tsx";

function onHashChange(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

/** A match's id is kept in the address, so that a reload comes back to it and a link invites a friend. */
export function App() {
  const id = useSyncExternalStore(onHashChange, () => location.hash.slice(1));
  return (
    <>
      <h1>
        <a href="/">{gameSpec.name}</a>
      </h1>
      {id ? <Table key={id} id={id} /> : <Lobby />}
    </>
  );
}
