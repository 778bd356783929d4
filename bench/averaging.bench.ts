// Model averaging in Chromium, beside R's BAS and bic.glm.
import { existsSync } from "node:fs";
import { type Page, test } from "@playwright/test";
import { inclusionError, openFile, readJson, SHARED } from "../tests/browser/app";
import { fresh, median, ms, peer, ratio, row, timed } from "./measure";
import { REFERENCE, table } from "./tables";

type Averaged = { seconds: number; inclusion: number[] };

const SIZES = [
  [8, 25_600],
  [12, 3200],
  [16, 1600],
  [32, 3200],
  [64, 1600],
  [64, 25_600],
];

/** Each run is the first file that a newly loaded page opens. */
async function ours(page: Page, path: string, runs = 5) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    await fresh(page);
    times.push(await timed(page, "analyze", () => openFile(page, path)));
  }
  return median(times);
}

async function compare(page: Page, name: string, path: string, reference: string) {
  const expected: Record<string, number> = readJson(`${REFERENCE}/${reference}.json`).inclusion;
  const time = await ours(page, path);
  const error = await inclusionError(page, expected);
  await page.goto("about:blank");
  const peers = ["bas", "bma"].flatMap((name) => {
    const result = peer<Averaged>(
      process.env[`${name.toUpperCase()}_RSCRIPT`] ?? "Rscript",
      "bench/peers.R",
      name,
      path,
      "1",
    );
    const errors = Object.values(expected).map((value, index) => Math.abs(value - (result?.inclusion[index] ?? NaN)));
    const theirs = result && 1000 * result.seconds;
    return [ms(theirs), result ? Math.max(...errors).toPrecision(1) : "–", ratio(theirs, time)];
  });
  row(name, ms(time), error.toPrecision(1), ...peers);
}

test("model averaging", async ({ page }) => {
  row("Variables × rows", "Tunelab", "Error", "BAS", "Error", "Ratio", "bic.glm", "Error", "Ratio");
  const paper = `${SHARED}/data/tune-robot-462.csv`;
  if (existsSync(paper)) await compare(page, "9 × 462", paper, "tune-robot-462");
  else console.log("Skipped the paper's table, which is not here.");
  for (const [variables, rows] of SIZES) {
    await compare(
      page,
      `${variables} × ${rows.toLocaleString("en")}`,
      table(variables, rows),
      `table-${variables}x${rows}`,
    );
  }
});

test("growth with the rows", async ({ page }) => {
  row("Variables", "2,560 rows", "25,600 rows", "Factor");
  for (const variables of [12, 64]) {
    const [few, many] = [
      await ours(page, table(variables, 2560, 2), 3),
      await ours(page, table(variables, 25_600, 2), 3),
    ];
    row(variables, ms(few), ms(many), ratio(many, few));
  }
});
