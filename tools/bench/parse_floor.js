// The least that reading a whole ledger can cost: every line is parsed, and nothing is checked.
function parseAll(folder) {
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    const path = `${folder}/${name}`;
    if (isDirectory && name !== "local") parseAll(path);
    if (!name.endsWith(".jsonl")) continue;
    for (const line of Deno.readTextFileSync(path).split("\n")) if (line) JSON.parse(line);
  }
}
parseAll(".decisions");
