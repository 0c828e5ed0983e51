import type { Refusal } from "../engine/refusal.ts";
import { type Done, readRequest } from "../engine/requests.ts";
import type { Summary } from "../protocol/routes.ts";
import type { JoinRequest } from "./presence.ts";
import type { Runner } from "./runner.ts";

/** What can be asked of a match from any process. Commands and answers are plain data. */
export type Command =
  | { type: "summary" }
  | { type: "reserve"; id: string; request: JoinRequest }
  /** A user's move or action, with the body that a socket would send. */
  | { type: "move" | "act"; user: string; body: unknown };

/** What a command is answered with. */
export type Answer<C extends Command> = {
  summary: Summary;
  reserve: { refused: string | undefined };
  move: Done | Refusal;
  act: Done | Refusal;
}[C["type"]];

async function run(runner: Runner, command: Command): Promise<Answer<Command>> {
  switch (command.type) {
    case "summary":
      return runner.summary();
    case "reserve":
      return { refused: await runner.presence.reserve(command.id, command.request) };
    default:
      return runner.submit((match) => readRequest(match, command.user, command.type, command.body));
  }
}

/** Runs a command. Gives null if the runner has no match, or is closing: ask the next one. */
export async function runCommand<C extends Command>(runner: Runner, command: C) {
  const { state } = runner;
  if (state === "live" || state === "recovering") return run(runner, command) as Promise<Answer<C>>;
  // Waiting for the release saves the caller from asking again too early.
  if (state === "closing") await runner.close("unused");
  return null;
}
