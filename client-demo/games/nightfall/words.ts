import type { EventOf } from "facedown";
import { type Nightfall, NOBODY, type Role } from "../../../schema/nightfall.ts";
import type { MoveWords } from "../../page.ts";

/** Each role with its article. */
export const A_ROLE: Record<Role, string> = {
  villager: "a villager",
  wolf: "a wolf",
  seer: "the seer",
  healer: "the healer",
};

/** What each role's choice does at night. */
export const POWERS: Record<Role, string> = {
  villager: "Point at anyone. It has no effect, but this way nobody can tell who has a power.",
  wolf: "Point at your prey. The one most wolves point at is eaten.",
  seer: "Point at someone to learn whether they are a wolf.",
  healer: "Point at someone to keep the wolves from them tonight.",
};

/** An event as a line of the log. */
export function describe(event: EventOf<Nightfall>, names: readonly string[]): string | undefined {
  switch (event.type) {
    case "nightFell":
      return `Night ${event.night} falls.`;
    case "dreamt":
      if (event.omen === "none") return `You pointed at ${names[event.target]}.`;
      return `You see that ${names[event.target]} is ${event.omen === "wolf" ? "a" : "no"} wolf.`;
    case "eaten":
      return `${names[event.seat]} was eaten in the night, and was ${A_ROLE[event.role]}.`;
    case "nobodyEaten":
      return "Nobody was eaten in the night.";
    case "claimed":
      return `${names[event.seat]} claims to be ${A_ROLE[event.role]}.`;
    case "voted":
      if (event.target === NOBODY) return `${names[event.seat]} takes their vote back.`;
      return `${names[event.seat]} votes to banish ${names[event.target]}.`;
    case "said":
      return `The last words of ${names[event.seat]}: “${event.words}”`;
    case "banished":
      return `${names[event.seat]} is banished, and was ${A_ROLE[event.role]}.`;
    case "nobodyBanished":
      return "The village banishes nobody.";
    case "roundOver":
      return `Day ${event.round} is over.`;
    default:
      return undefined;
  }
}

/** The moves, as their buttons have them. */
export const moveWords: MoveWords<Nightfall> = {
  titles: {
    point: "Point at",
    claim: "Claim to be",
    vote: "Vote against",
    abstain: "Take my vote back",
    ready: "Done talking or voting",
    say: "Say my last words",
  },
  value: (arg, value) => (arg === "role" ? A_ROLE[value as Role] : undefined),
  move({ name, args }) {
    if (name !== "say") return undefined;
    return args.words ? `Say “${args.words}”` : "Go quietly";
  },
};
