import type { Listing } from "facedown/client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { playersOf } from "./wording.ts";
import "./shelf.css";

/** A match in a list, as one link. */
export interface Shelved {
  match: Listing;
  game: string;
  link: string;
  /** What the link does, or how the match stands. */
  badge: string;
  /** Whether it calls for the reader. */
  lit?: boolean;
  notes?: string[];
  /** A control beside the link. */
  tool?: ComponentChildren;
}

interface Props {
  title: string;
  entries: Shelved[];
  /** A longer list is cut short until it is asked for. */
  firstShown?: number;
  /** Shown below the list, or below what is said in its place. */
  foot?: ComponentChildren;
  children?: ComponentChildren;
}

function Entry({ match, game, link, badge, lit, notes = [] }: Shelved) {
  return (
    <a class={lit ? "shelved lit" : "shelved"} href={link}>
      <b>{game}</b>
      <span class={lit ? "tag lit" : "tag"}>{badge}</span>
      <span class="shelved-players">
        {playersOf(match).map((name, at) => (
          <bdi key={`${at} ${name}`}>{name}</bdi>
        ))}
      </span>
      {notes.length > 0 && <small>{notes.join(" · ")}</small>}
    </a>
  );
}

/** A titled list of matches. With none it shows its children, and with no children nothing. */
export function Shelf({ title, entries, firstShown = 4, foot, children }: Props) {
  const [all, setAll] = useState(false);
  if (entries.length === 0 && !children) return null;
  return (
    <section class={entries.length === 0 ? "panel shelf bare" : "panel shelf"} aria-label={title}>
      <h2>{title}</h2>
      {entries.length === 0 ? (
        <p class="muted">{children}</p>
      ) : (
        <ul>
          {entries.slice(0, all ? undefined : firstShown).map((entry) => (
            <li key={entry.match.id}>
              <Entry {...entry} />
              {entry.tool}
            </li>
          ))}
        </ul>
      )}
      {entries.length > firstShown && (
        <button type="button" class="button quiet" onClick={() => setAll(!all)}>
          {all ? "Show fewer" : `Show all ${entries.length}`}
        </button>
      )}
      {foot}
    </section>
  );
}
