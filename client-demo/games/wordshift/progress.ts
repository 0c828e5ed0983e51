// Which levels this browser's guest has solved. The server keeps no such thing.
import { useEffect, useMemo } from "preact/hooks";
import { LEVEL_TITLES } from "../../../schema/wordshift.ts";
import { keep, recall } from "../../shell/kept.ts";
import type { Props } from "./words.ts";

const NAME = "wordshift-solved";

/** The titles of the solved levels. This one joins them if the viewer has a seat in solving it. */
export function useSolved({ state, session, seat, terms }: Props): string[] {
  const now = session && seat !== null && state.ending === "solved" ? terms.rules.level : undefined;
  const solved = useMemo(() => {
    const kept = [recall(NAME)].flat();
    return LEVEL_TITLES.filter((title) => title === now || kept.includes(title));
  }, [now]);
  useEffect(() => {
    if (now) keep(NAME, solved);
  }, [now, solved]);
  return solved;
}

/** The next level that is unsolved, going round at the end. With none left, simply the next. */
export function levelAfter(level: string, solved: string[]): string | undefined {
  const titles: readonly string[] = LEVEL_TITLES;
  const later = titles.slice(titles.indexOf(level) + 1);
  return [...later, ...titles].find((title) => !solved.includes(title)) ?? later[0];
}
