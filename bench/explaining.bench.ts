// XDAv2's stages in Chromium, beside scikit-learn, xgboost and shap.
import { existsSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { type Page, test } from "@playwright/test";
import { SHARED, saved, visit } from "../tests/browser/app";
import { fresh, ms, peer, ratio, row, timed } from "./measure";

const files = (system: string) => [`${SHARED}/data/xda-${system}-train.csv`, `${SHARED}/data/xda-${system}.space.json`];

const choose = (page: Page, label: string, option: { label: string } | { index: number }) =>
  page.getByLabel(label, { exact: true }).selectOption(option);

const section = (page: Page, name: string) => page.getByRole("group", { name: "Sections" }).getByText(name).click();

async function open(page: Page, system: string) {
  await fresh(page);
  await timed(page, "analyze", () => page.locator("input[type=file]").first().setInputFiles(files(system)));
  await page.getByTestId("adaptation").getByText(/\w/).waitFor();
}

/** Milliseconds from the first request to the last answer of the explanations that an action calls for. */
async function explained(page: Page, answers: number, action: () => Promise<unknown>) {
  await page.evaluate(() => performance.clearMeasures());
  await action();
  const arrived = (answers: number) => performance.getEntriesByName("tunelab:explain").length >= answers;
  await page.waitForFunction(arrived, answers, { polling: 200 });
  return page.evaluate(() => {
    const all = performance.getEntriesByName("tunelab:explain");
    return Math.max(...all.map((it) => it.startTime + it.duration)) - Math.min(...all.map((it) => it.startTime));
  });
}

/** The sum over the first options of a picker, of which the first is left for last because it is showing. */
async function across(page: Page, label: string, count: number, answers: number) {
  let sum = 0;
  for (let step = 1; step <= count; step++) {
    sum += await explained(page, answers, () => choose(page, label, { index: step % count }));
  }
  return sum;
}

test("learning and explaining", async ({ page }) => {
  test.skip(!existsSync(files("robot")[0]), "The authors' tables are not here.");
  await open(page, "robot");
  const train = await timed(page, "train", () => choose(page, "Predictor", { label: "Best classifier" }));
  await timed(page, "train", () => choose(page, "Predictor", { label: "Gradient boosting" }));
  await explained(page, 2, () => visit(page, "Explain"));
  const curves = await across(page, "Variable", 4, 2);
  let attribute = await explained(page, 2, () => section(page, "SHAP"));
  for (const index of [1, 2, 3]) attribute += await explained(page, 2, () => choose(page, "Requirement", { index }));
  await choose(page, "Requirement", { index: 0 });
  await explained(page, 2, () => section(page, "Importance"));
  const shuffle = await across(page, "Requirement", 4, 2);

  await open(page, "drive");
  await explained(page, 2, () => visit(page, "Explain"));
  await explained(page, 2, () => section(page, "SHAP"));
  const logistic = await explained(page, 2, () => choose(page, "Predictor", { label: "Logistic regression" }));
  const neural = await explained(page, 2, () => choose(page, "Predictor", { label: "Neural network" }));

  await page.goto("about:blank");
  const theirs = peer<Record<string, number>>(process.env.PYTHON ?? "python3", "bench/peers.py", ...files("robot"));
  const compare = (name: string, ours: number, key: string) =>
    row(name, ms(ours), ms(theirs?.[key]), ratio(theirs?.[key], ours));
  row("Stage", "Tunelab", "Peer", "Ratio");
  compare("Train and validate the classifiers", train, "train");
  compare("ICE and PDP, all rows", curves, "curves");
  compare("Permutation importance", shuffle, "shuffle");
  compare("SHAP, boosted trees", attribute, "attribute");
  row("SHAP for one requirement of driving: logistic, neural", `${ms(logistic)}, ${ms(neural)}`, "–", "–");
});

for (const system of ["robot", "uav"]) {
  test(`one adaptation of the ${system} on boosted trees`, async ({ page }) => {
    const design = {
      experiment: "planners",
      predictor: "boosting",
      study: { system, strictness: "lenient", doubled: false },
    };
    const link = deflateSync(JSON.stringify({ page: "experiments", experiments: { design } })).toString("base64url");
    await page.goto(`./#1.${link}`);
    await page.locator("[aria-busy=false] [data-testid=finding]").waitFor({ timeout: 120_000 });
    const lines = (await saved(page.getByRole("button", { name: "Export with intervals" }))).trim().split(/\r?\n/);
    // A planner's name may hold a quoted comma.
    const [head, ...rows] = lines.map((line) => line.split(/,(?! )/));
    const cell = (cells: string[], column: string) => cells[head.indexOf(column)];
    row("Planner", "One plan", "Peak memory");
    for (const cells of rows.slice(1)) {
      const [seconds, bytes] = ["time_seconds", "peak_memory_bytes"].map((column) => Number(cell(cells, column)));
      row(cell(cells, "planner"), `${(1000 * seconds).toFixed(2)} ms`, `${Math.round(bytes / 1000)} KB`);
    }
  });
}
