import type { Pairing, Tournament } from "facedown/client";
import { linkTo } from "../shell/address.ts";
import { ownMatch } from "./own-part.tsx";

const SCORES = { first: "1–0", second: "0–1", draw: "½–½", neither: "0–0" };

function Verdict({
  game,
  own,
  pairing: { match, outcome, played },
}: {
  game: string;
  /** The match that the viewer should be playing now. */
  own: string | undefined;
  pairing: Pairing;
}) {
  if (match === null) return <span class="muted">bye</span>;
  if (match === own) return <a href={linkTo("play", game, match)}>Play</a>;
  if (outcome === null) return <a href={linkTo("watch", game, match)}>Watch</a>;
  if (!played) return <span class="muted">{SCORES[outcome]}, not played</span>;
  return (
    <a href={linkTo("replay", game, match)}>
      <span class="unseen">Replay: </span>
      {SCORES[outcome]}
    </a>
  );
}

/** Each round's matches. The latest round is unfolded. */
export function Pairings({ tournament }: { tournament: Tournament }) {
  const { game, round, pairings, standings } = tournament;
  const own = ownMatch(tournament);
  const names = new Map<number | null, string>(standings.map((it) => [it.player, it.name]));
  const rounds = Array.from({ length: round }, (_, at) => round - at);
  return (
    <section class="panel stack" aria-label="Rounds">
      <h2>Rounds</h2>
      {rounds.map((number) => (
        <details key={number} class="round" open={number === round}>
          <summary>Round {number}</summary>
          <ul>
            {pairings
              .filter((pairing) => pairing.round === number)
              .map((pairing) => (
                <li key={`${pairing.board} ${pairing.leg}`}>
                  <span>
                    <bdi>{names.get(pairing.first)}</bdi>
                    {pairing.second !== null && <span class="muted"> v </span>}
                    <bdi>{names.get(pairing.second)}</bdi>
                  </span>
                  <Verdict {...{ game, own, pairing }} />
                </li>
              ))}
          </ul>
        </details>
      ))}
    </section>
  );
}
