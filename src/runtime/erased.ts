import { ERASED_NAME } from "../replay/scrubber.ts";
import { runCommand } from "../runner/commands.ts";
import type { Runner } from "../runner/runner.ts";
import { membersOf } from "../store/listings.ts";

/** Removes from a match that was just loaded the users who were erased while it was held. */
export async function removeErased(runner: Runner): Promise<void> {
  const { state, position } = runner.match;
  const users = state.seats.flatMap(({ seat, name }) => {
    const holder = position.holders[seat];
    return name === ERASED_NAME && holder?.user && !holder.resigned ? holder.user : [];
  });
  if (state.over || users.length === 0) return;
  // Anyone can choose that name, but only erasure deletes a member.
  const members = await membersOf(runner.services.store.db, runner.id);
  for (const user of users) {
    if (!members.some((it) => it.user === user)) await runCommand(runner, { type: "kick", user });
  }
}
