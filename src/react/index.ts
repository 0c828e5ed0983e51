// Hooks for a page that is made with React.
export type { MatchView, Problem } from "./shared-match.ts";
export { useCountdown } from "./use-countdown.ts";
export { useEvents } from "./use-events.ts";
export { type Lobby, useLobby } from "./use-lobby.ts";
export { type MatchOptions, useMatch } from "./use-match.ts";
export type { GuardOptions } from "./use-press-guard.ts";
