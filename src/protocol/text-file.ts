/** A text file's content, without any byte order mark. Windows PowerShell saves files as UTF-16. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${name} is not text in UTF-8 or UTF-16.`);
  }
}
