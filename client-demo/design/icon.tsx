const PATHS = {
  agent: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  away: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
  back: "M15 5l-7 7 7 7",
  bot: "M5 9h14v11H5zM12 9V4M10 4h4M9 13v2M15 13v2M2 13v3M22 13v3",
  chat: "M4 5h16v11H10l-5 4v-4H4z",
  check: "M4 13l5 5L20 6",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
  close: "M6 6l12 12M18 6L6 18",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: "M2 12q10-13 20 0-10 13-20 0zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  first: "M6 5v14M18 5l-7 7 7 7",
  help: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zM9 9a3 3 0 1 1 4.5 2.6Q12 12.4 12 14M12 17.5v.1",
  last: "M18 5v14M6 5l7 7-7 7",
  link: "M9 15l6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1",
  menu: "M4 6h16M4 12h16M4 18h16",
  next: "M9 5l7 7-7 7",
  offline: "M3 3l18 18M2 9q2-2 4-3M11 4.5q6-.5 11 4.5M6 13q2-2 4-2M9 16.5q3-2 6 0M12 20v.1",
  pause: "M8 5v14M16 5v14",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 21q1-6 8-6t8 6",
  play: "M7 4l13 8-13 8z",
  again: "M4 4v6h6M5 10a8 8 0 1 1 0 5",
};

/** A small line drawing in the colour of the text. It is decoration: label it beside. */
export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
