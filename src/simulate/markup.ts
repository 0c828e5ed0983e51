import type { Rows } from "./tables.ts";

/** HTML that is known to be safe. Only `html` makes it. */
export interface Markup {
  readonly markup: string;
}

type Part = string | number | Markup | readonly Part[];

function write(part: Part): string {
  if (typeof part === "object") return "markup" in part ? part.markup : part.map(write).join("");
  return String(part).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** A template tag for HTML or SVG. It escapes every value that is not itself `Markup`. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return { markup: String.raw({ raw: strings }, ...parts.map(write)) };
}

/** A table whose first row is its headings. It scrolls sideways on a narrow screen. */
export function htmlTable([headings = [], ...rows]: Rows): Markup {
  const row = ([name = "", ...cells]: string[]) =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<div class="table" tabindex="0"><table>
<tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr>
${rows.map(row)}</table></div>`;
}

/** A self-contained page with no scripts, and with the styles that the charts need. */
export function htmlPage(title: string, body: Markup): string {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>
:root { color-scheme: light dark; --ink: #1d2430; --paper: #fcfbf8; --rule: #dcd9d0; --mark: #2f7f86 }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e8e6df; --paper: #171b22; --rule: #39404c; --mark: #4fb0b8 }
}
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper) }
main { max-width: 46rem; margin: 2rem auto; padding: 0 0.5rem; overflow-wrap: anywhere }
h2 { margin-top: 2.2rem }
figure { margin: 1rem 0 }
figcaption { font-weight: 600; margin-bottom: 0.3rem }
svg { display: block; width: 100%; font-size: 13px; fill: var(--ink) }
.mark { fill: var(--mark) }
.track { fill: var(--rule); opacity: 0.5 }
.whisker { stroke: var(--ink); stroke-width: 1.5 }
.table { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0.3rem 0 0.3rem 0.8rem; text-align: right; white-space: nowrap }
tr { border-bottom: 1px solid var(--rule) }
th:first-child { padding-left: 0; text-align: left }
th[scope="row"] { font-weight: 400 }
</style>
<main><h1>${title}</h1>
${body}
</main>
</html>
`.markup;
}
