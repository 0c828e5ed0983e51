import { type Bot, type Chance, isRefusal } from "facedown";
import { Client, type Session } from "facedown/client";
import type { ObjectSpec } from "facedown/kits/objects";
import type { ObjectRoomClass } from "facedown/kits/objects/server";
import type { GameRoomClass } from "facedown/server";
import { calculateJwkThumbprint, importJWK, SignJWT } from "jose";
import type { Caller, Expected } from "./release.ts";

/** Another seat's move can withdraw a turn while its answer is on the way. */
const OVERTAKEN = ["stale-turn", "not-your-turn", "game-over"];

/** A client for each caller. The agent signs a new token, as it must every few minutes. */
export async function clientsOf(
  url: string,
  { guestToken, agentKey, audience }: Pick<Expected, "guestToken" | "agentKey" | "audience">,
): Promise<Record<Caller, Client>> {
  const agentToken = await new SignJWT({
    sub: await calculateJwkThumbprint(agentKey),
    aud: audience,
  })
    .setProtectedHeader({ alg: "EdDSA" })
    .setExpirationTime("4m")
    .sign(await importJWK(agentKey, "EdDSA"));
  return {
    guest: new Client(url, guestToken),
    agent: new Client(url, agentToken),
    stranger: new Client(url),
  };
}

function nextNews(sessions: Session[]): Promise<void> {
  return new Promise((resolve) => {
    const stops = sessions.flatMap((session) => [
      session.on("update", heard),
      session.on("status", heard),
    ]);
    function heard(): void {
      for (const stop of stops) stop();
      resolve();
    }
  });
}

async function takeTurns(room: GameRoomClass, sessions: Session[], most: number, chance: Chance) {
  const bot = Object.values(room.bots)[0] as Bot;
  let made = 0;
  while (made < most && !sessions.some(({ state }) => state.over)) {
    const closed = sessions.find(({ status }) => status === "closed");
    if (closed) throw new Error(`${closed.game}: ${closed.reason}`);
    const mover = sessions.find(({ turn }) => turn);
    if (!mover?.turn) {
      await nextNews(sessions);
      continue;
    }
    const { seat, turn, state: view, terms } = mover;
    const sight = {
      seat: seat as number,
      view,
      offers: turn.offers,
      rules: terms.rules,
      history: [],
    };
    const { name, args } = await bot(sight, chance);
    if (mover.turn?.id !== turn.id) continue;
    const answer = await mover.move(name, args);
    if (!isRefusal(answer)) made++;
    else if (!OVERTAKEN.includes(answer.code)) throw new Error(`${mover.game}: ${answer.message}`);
  }
  return made;
}

async function handleObjects(room: GameRoomClass, session: Session, most: number, chance: Chance) {
  const enough = new AbortController();
  let made = 0;
  await (room as unknown as ObjectRoomClass<ObjectSpec>).drive(session as Session<ObjectSpec>, {
    pace: 0,
    chance,
    signal: enough.signal,
    onAnswer: (_, answer) => isRefusal(answer) || ++made < most || enough.abort(),
  });
  return made;
}

/** Plays some seats with the room's bot, for so many moves or to the end. Counts those stored. */
export function play(
  room: GameRoomClass,
  sessions: Session[],
  most: number,
  chance: Chance,
): Promise<number> {
  return room.game.spec.turnBased
    ? takeTurns(room, sessions, most, chance)
    : handleObjects(room, sessions[0] as Session, most, chance);
}
