import type { GameInfo, Listing, LobbyNews, OwnMatch } from "facedown/client";
import { counted } from "../pieces/words.ts";
import { linkTo } from "../shell/address.ts";
import { CancelTable } from "../slow/cancel-table.tsx";
import { FindSlowTable } from "../slow/find-table.tsx";
import { isSlow } from "../slow/terms.ts";
import { Shelf, type Shelved } from "./shelf.tsx";
import { standingOf } from "./standing.ts";
import { outcomeOf, termsOf } from "./wording.ts";

interface Props {
  games: GameInfo[];
  news: LobbyNews;
  own: OwnMatch[];
}

type Details = Pick<Shelved, "badge" | "lit" | "notes" | "tool">;

const NO_TABLES: Record<LobbyNews["status"], string> = {
  joining: "Looking around…",
  connected: "Nobody is waiting. Start a quick match, and your table will show here.",
  reconnecting: "The lobby cannot be reached. Trying again…",
};

const isOpen = ({ seat, status }: OwnMatch) =>
  seat !== null && (status === "waiting" || status === "playing");

/** The newest first, and each match once. */
const newest = (matches: Listing[]) =>
  [...new Map(matches.map((match) => [match.id, match])).values()].sort(
    (one, other) => other.createdAt - one.createdAt,
  );

function shelve<Match extends Listing>(
  games: GameInfo[],
  matches: Match[],
  screen: Parameters<typeof linkTo>[0],
  details: (match: Match, info: GameInfo) => Details,
): Shelved[] {
  return matches.flatMap((match) => {
    const info = games.find(({ id }) => id === match.game);
    const link = linkTo(screen, match.game, match.id);
    return info ? { match, game: info.name, link, ...details(match, info) } : [];
  });
}

function ownDetails(match: OwnMatch): Details {
  const mayCancel = match.status === "waiting" && !match.held && isSlow(match.terms);
  return { ...standingOf(match), tool: mayCancel && <CancelTable match={match} /> };
}

/** Where one can play now: one's own matches, the most urgent first, and open tables. */
export function ToPlay({ games, news, own }: Props) {
  const mine = own.filter(isOpen);
  const open = newest(news.tables).filter((table) => !mine.some(({ id }) => id === table.id));
  const tables = shelve(games, open, "play", (table, info) => ({
    badge: "Sit down",
    lit: true,
    notes: [counted(table.free, "free seat"), ...termsOf(info, table)],
  }));
  const slow = tables.filter(({ match }) => isSlow(match.terms));
  return (
    <div class="shelves to-play">
      <Shelf title="Your matches" entries={shelve(games, mine, "play", ownDetails)} />
      <Shelf title="Open tables" entries={tables.filter((table) => !slow.includes(table))}>
        {NO_TABLES[news.status]}
      </Shelf>
      <Shelf title="Slow tables" entries={slow} foot={<FindSlowTable games={games} />}>
        Take hours or days for a turn, and come back when it is yours.
      </Shelf>
    </div>
  );
}

/** What there is to see: others' matches under way, and finished ones, one's own among them. */
export function ToSee({ games, news, own }: Props) {
  const others = news.playing.filter(
    (match) => !own.some((it) => isOpen(it) && it.id === match.id),
  );
  const past = own.filter((match) => !isOpen(match) && match.status !== "void" && match.round > 0);
  const replays = shelve(games, newest([...news.over, ...past]), "replay", (match) => ({
    badge: "Replay",
    notes: [match.result ? outcomeOf(match) : "You left this table"],
  }));
  return (
    <div class="shelves to-see">
      <Shelf
        title="Being played"
        entries={shelve(games, others, "watch", () => ({ badge: "Watch" }))}
      >
        No public match is under way.
      </Shelf>
      <Shelf title="Recent replays" entries={replays}>
        Finished matches will be kept here.
      </Shelf>
    </div>
  );
}
