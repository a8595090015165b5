// Reads ADR text as an import would, without a disk.
import { readFolder } from "../../lib/adr/read/folder.ts";

export const BODY =
  "\n\n## Context\n\nOrders arrive in bursts.\n\n## Decision\n\nWe will queue them.\n";
export const NEXT = { "0002-streams.md": `# 2. Use streams\n\nStatus: Accepted${BODY}` };

export function read(files, options) {
  return readFolder(Object.entries(files).map(([file, text]) => ({ file, text })), options);
}

/** The first file's record, with its successors' files and its findings as text. */
export function first(files, options) {
  const { records: [record], successors } = read(files, options);
  return {
    ...record,
    next: (successors.get(record) ?? []).map(({ file }) => file).join(),
    said: record.findings.map(({ line, message }) => `${line}: ${message}`).join("\n"),
  };
}

export const withHead = (head, options) =>
  first({ "0001-queue.md": `# 1. Use a queue\n\n${head}${BODY}`, ...NEXT }, options);
