/**
 * A text file's content: UTF-8, or UTF-16 with a byte order mark, as Windows PowerShell saves it.
 * Other encodings cannot be told apart, so they are refused, with the file's `name`.
 */
export function decodeText(bytes: Uint8Array, name: string): string {
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${name} is not text in UTF-8 or UTF-16. Save it as UTF-8.`);
  }
}
