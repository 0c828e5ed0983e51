import type { GameInfo } from "facedown/client";
import { linkTo } from "../shell/address.ts";

interface Props {
  games: GameInfo[];
  match: { game: string; id: string };
  /** Whether the reader still has a seat there. If not, it leads to the replay. */
  seated?: boolean;
}

/** A link to a match, named by its game and the end of its id. */
export function MatchLink({ games, match: { game, id }, seated }: Props) {
  return (
    <a href={linkTo(seated ? "play" : "replay", game, id)}>
      {games.find((info) => info.id === game)?.name ?? game}, table {id.slice(-4)}
    </a>
  );
}
