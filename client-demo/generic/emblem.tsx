/** A picture for a game that has none: its initials on a fan of cards, in a colour of its own. */
export function Monogram({ name }: { name: string }) {
  const hash = [...name].reduce(
    (sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360,
    0,
  );
  // From teal through blue to red: yellows and greens turn muddy when they are this dark.
  const hue = 170 + ((hash * 7) % 200);
  const initials = name.split(/[\s-]+/, 2).map(([letter = ""]) => letter.toUpperCase());
  const card = { x: -22, y: -32, width: 44, height: 62, rx: 5 };
  return (
    <svg viewBox="-80 -45 160 90" aria-hidden="true">
      <rect x="-80" y="-45" width="160" height="90" fill={`hsl(${hue} 38% 17%)`} />
      {[68, 52, 38].map((radius) => (
        <circle key={radius} r={radius} fill={`hsl(${hue} 55% 55%)`} opacity=".1" />
      ))}
      {[-24, 24].map((turn) => (
        <g key={turn} transform={`rotate(${turn} 0 60)`} stroke="#f2c45a">
          <rect {...card} fill={`hsl(${hue} 50% 32%)`} />
          <path d="M0-18l13 17-13 17-13-17z" fill="none" />
        </g>
      ))}
      <rect {...card} fill="#fbf5e6" />
      <rect x="-18" y="-28" width="36" height="54" rx="3" fill="none" stroke="#d9a93c" />
      <text y="6" text-anchor="middle" fill="#1b1d2a" style={{ font: "700 19px var(--display)" }}>
        {initials.join("")}
      </text>
    </svg>
  );
}
