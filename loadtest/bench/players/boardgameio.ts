import { game } from "../games/boardgameio.ts";
import { GAME } from "../overtake.ts";
import { peer } from "../peers.ts";
import type { Arrive, View } from "./player.ts";

interface GameClient {
  moves: { lay(place: number): void };
  start(): void;
  stop(): void;
  subscribe(listener: (state: { G: View } | null) => void): void;
  getState(): { G: View };
}

interface Lobby {
  createMatch(game: string, options: object): Promise<{ matchID: string }>;
  joinMatch(game: string, match: string, who: object): Promise<{ playerCredentials: string }>;
}

const { Client, LobbyClient } = peer<{
  Client(options: object): GameClient;
  LobbyClient: new (options: object) => Lobby;
}>("boardgame.io/client");
const { SocketIO } = peer<{ SocketIO(options: object): unknown }>("boardgame.io/multiplayer");

/** A player with boardgame.io's lobby and client. It skips long polling, which only costs more. */
export const arrive: Arrive = async (server) => {
  const lobby = new LobbyClient({ server });
  const socketOpts = { transports: ["websocket"], forceNew: true };
  return {
    async sit({ saw }, match) {
      const playerID = match ? "1" : "0";
      const matchID = match ?? (await lobby.createMatch(GAME, { numPlayers: 2 })).matchID;
      const joined = await lobby.joinMatch(GAME, matchID, { playerID, playerName: "Guest" });
      const client = Client({
        game,
        multiplayer: SocketIO({ server, socketOpts }),
        matchID,
        playerID,
        credentials: joined.playerCredentials,
        debug: false,
      });
      client.subscribe((state) => state && saw(state.G.played));
      client.start();
      return {
        match: matchID,
        lay: (place) => client.moves.lay(place),
        view: () => client.getState().G,
        leave: () => client.stop(),
      };
    },
  };
};
