import { useState } from "preact/hooks";
import { attempt } from "../design/toasts.tsx";
import { go, linkTo } from "../shell/address.ts";
import { client } from "../shell/identity.ts";

/** Goes to the table whose code a host has read out. */
export function JoinByCode() {
  const [typed, setTyped] = useState("");
  function join(event: Event) {
    event.preventDefault();
    const code = typed.replace(/[^a-z\d]/gi, "") || "-";
    void attempt(async () => {
      const { game, id } = await client.get<{ game: string; id: string }>(`/codes/${code}`);
      go(linkTo("play", game, id));
    });
  }
  return (
    <form class="join-by-code" onSubmit={join}>
      <input
        required
        aria-label="A table's code"
        placeholder="Table code"
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        maxLength={16}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button type="submit" class="button">
        Join
      </button>
    </form>
  );
}
