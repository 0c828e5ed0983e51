/** How to use a surface, for a game's rules. */
export function KeyboardHelp() {
  return (
    <p>
      With a keyboard, Tab to the table and choose an object with the arrows. Enter picks it up, the
      arrows carry it, N takes it to the next place that is lit, and Enter puts it down.
    </p>
  );
}
