// A server for Nim that kills itself just after the DIE_AT-th statement that starts with DIE_AFTER.
import { gameRoom, serve } from "facedown/server";
import { DefaultQueryExecutor } from "kysely";
import { expose } from "../../loadtest/child.ts";
import { nim } from "./nim.ts";

const { DIE_AFTER, DIE_AT } = process.env;
let seen = 0;

const { executeQuery } = DefaultQueryExecutor.prototype;
DefaultQueryExecutor.prototype.executeQuery = async function (this: unknown, query) {
  const result = await executeQuery.call(this, query);
  const counts = DIE_AFTER && query.sql.startsWith(DIE_AFTER);
  if (counts && ++seen === Number(DIE_AT)) process.kill(process.pid, "SIGKILL");
  return result;
} as typeof executeQuery;

// It ends when its parent does.
expose({});
await serve({ rooms: [gameRoom(nim)] });
