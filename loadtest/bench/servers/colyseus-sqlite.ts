// Bare Colyseus, which also inserts each move into SQLite and syncs it before anyone sees it.
import Sqlite from "better-sqlite3";
import { sqlitePath } from "../../../src/store/database.ts";
import { OvertakeRoom } from "../games/colyseus.ts";
import { serveRoom } from "./bare-colyseus.ts";

const file = new Sqlite(sqlitePath(process.env.DATABASE_URL ?? ""));
file.exec(`pragma journal_mode = WAL; pragma synchronous = FULL;
  create table moves (match text, step integer, move text, primary key (match, step))`);
const insert = file.prepare("insert into moves values (?, ?, ?)");

await serveRoom(
  class extends OvertakeRoom {
    protected override store(place: number): void {
      insert.run(this.roomId, this.state.played, JSON.stringify({ place }));
    }
  },
);
