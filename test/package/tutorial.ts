import { readFileSync } from "node:fs";

/** What a reader does for each block of a tutorial: run each of its commands, or save it as a file. */
export function stepsOf(page) {
  const blocks = readFileSync(page, "utf8").matchAll(/^```(\w*)\n(.*?)^```/gms);
  return [...blocks].flatMap(([, language, code]) => {
    if (language === "sh")
      return code
        .trim()
        .split("\n")
        .map((command) => ({ command }));
    const path = /^\/\/ ([\w/.-]+)\n/.exec(code)?.[1];
    if (!path) throw new Error(`This block does not name its file:\n${code}`);
    return { path, code };
  });
}
