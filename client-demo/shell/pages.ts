import type { GameInfo } from "facedown/client";
import type { Cover, GamePage } from "../page.ts";
import { plainTable } from "./address.ts";
import { client } from "./identity.ts";

/** A game that the server has, with the page that draws it. */
export interface Listed {
  info: GameInfo;
  page: GamePage;
}

/** A game that the server has, with only what the front page needs. */
export interface Covered {
  info: GameInfo;
  page: Cover;
}

const covers = import.meta.glob<Cover>("../games/*/cover.tsx", { import: "default" });
const folders = import.meta.glob<GamePage>("../games/*/index.tsx", { import: "default" });
const folderOf = (name: string) => folders[`../games/${name}/index.tsx`];

/** Whether a game has a page of its own. */
export const hasPage = (id: string): boolean => folderOf(id) !== undefined;

let games: GameInfo[] | undefined;

/** The server's games. */
export async function listGames(): Promise<GameInfo[]> {
  games ??= await client.get<GameInfo[]>("/games");
  return games;
}

/** Loads a game's page, or the generic one if it has no folder. */
export async function loadGame(id: string): Promise<Listed> {
  const [all, page] = await Promise.all([listGames(), folderOf(id)?.()]);
  const info = all.find((game) => game.id === id);
  if (!info) throw new Error("This server does not have that game.");
  if (page && !plainTable) return { info, page };
  const { genericPage } = await import("../generic/page.tsx");
  return { info, page: genericPage(info, page) };
}

/** Loads a game's cover, or else its whole page. */
export async function loadCover(info: GameInfo): Promise<Covered> {
  const cover = covers[`../games/${info.id}/cover.tsx`];
  return cover ? { info, page: await cover() } : loadGame(info.id);
}
