// The benchmark tables, written once into the build folder.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";

export const REFERENCE = "tests/fixtures/reference";

export function table(variables: number, rows: number, seed = 1) {
  const path = `target/tables/${variables}x${rows}-${seed}.csv`;
  if (!existsSync(path)) {
    mkdirSync("target/tables", { recursive: true });
    const parameters = [`${REFERENCE}/make_table.py`, ...[variables, rows, seed].map(String)];
    writeFileSync(path, execFileSync("python3", parameters, { maxBuffer: 2 ** 30 }));
  }
  return path;
}
