const WIDTH = 30;

/** Where a bar is drawn. */
export interface Terminal {
  isTTY?: boolean;
  write(text: string): unknown;
}

/** A bar that redraws itself on a terminal and is wiped when full. Anywhere else it is silent. */
export function progressBar(terminal: Terminal): (done: number, total: number) => void {
  let drawn = -1;
  return (done, total) => {
    const percent = Math.floor((100 * done) / total);
    if (!terminal.isTTY || percent === drawn) return;
    drawn = percent;
    const bar = "█".repeat(Math.floor((WIDTH * done) / total)).padEnd(WIDTH, "░");
    terminal.write(`\r\x1b[K${done < total ? `${bar} ${done} of ${total}` : ""}`);
  };
}
