/** Hands the browser a file to save. */
export function save(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** The same for some data, as JSON that a person can read. */
export const saveJson = (data: unknown, name: string): void =>
  save(new Blob([JSON.stringify(data, null, 2)], { type: "application/json" }), name);
