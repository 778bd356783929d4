import type { Page } from "@playwright/test";
import { chartRows, expect, inclusion, openFile, readJson, setValue, test, visit } from "./app";

const press = (page: Page, group: string, name: string) =>
  page.getByRole("group", { name: group, exact: true }).getByText(name, { exact: true }).click();

async function open(page: Page, section: string) {
  await visit(page, "Models");
  await press(page, "Sections", section);
}

/** One column of a chart's table, once the chart is there. */
async function column(page: Page, chart: string, name: string) {
  await expect(page.locator(`[data-chart=${chart}] canvas`)).toBeVisible();
  return (await chartRows(page, chart)).map((row) => Number(row[name]));
}

const shown = (page: Page) => column(page, "inclusion", "Inclusion probability");
const gap = (a: number[], b: number[]) => Math.max(...b.map((value, at) => Math.abs(value - a[at])));
const cells = (page: Page, table: string, row: number) =>
  page.getByRole("group", { name: table, exact: true }).locator("tbody tr").nth(row).locator("td");

test("every prior and evidence gives what R's BAS gives", async ({ page }) => {
  const reference = readJson("tests/fixtures/reference/priors-7x150.json");
  await openFile(page, "tests/fixtures/reference/table-7x150.csv");
  await expect.poll(() => inclusion(page)).toHaveProperty("x7");
  await open(page, "Priors");
  const matches = (name: string) =>
    expect.poll(async () => gap(await shown(page), reference[name].inclusion), name).toBeLessThan(1e-3);
  await press(page, "Evidence", "AIC");
  await matches("aic");
  await press(page, "Evidence", "g-prior");
  await setValue(page, "g", 4);
  await matches("g_4");
  await press(page, "Evidence", "BIC");
  await press(page, "Model prior", "Bernoulli");
  await matches("bernoulli");
  await press(page, "Model prior", "Beta-binomial");
  await setValue(page, "α", 2);
  await setValue(page, "β", 5);
  await matches("beta_binomial");
  await press(page, "Model prior", "Uniform");
  await press(page, "Prior of x3", "Always");
  await matches("always");
  await press(page, "Prior of x3", "Shared");
  for (const [name, percent] of Object.entries({ x1: "90", x2: "10", x5: "30" })) {
    await page.getByLabel(`Prior of ${name}, in percent`).fill(percent);
    await page.keyboard.press("Enter");
  }
  await matches("own");
});

test("a pinned result stays while the assumptions change", async ({ page }) => {
  const before = Object.values(await inclusion(page));
  await open(page, "Priors");
  await page.getByRole("button", { name: "Pin this result" }).click();
  await press(page, "Prior of cruise speed", "Never");
  await expect(page.getByText(/cruise speed moves most, from >99.9% to 0%/)).toBeVisible();
  expect(await column(page, "inclusion", "Pinned")).toEqual(before);
  const sizes = await column(page, "model-size", "Posterior");
  const expected = sizes.reduce((sum, share, size) => sum + size * share, 0);
  expect(expected).toBeCloseTo(
    (await shown(page)).reduce((sum, share) => sum + share),
    4,
  );
});

test("MCMC says that it ran, and its chains agree with the exact answer", async ({ page }) => {
  const exact = Object.values(await inclusion(page));
  await open(page, "MCMC chains");
  expect(await column(page, "agreement", "Exact")).toEqual(exact);
  expect(gap(await column(page, "agreement", "Chain 2"), exact)).toBeLessThan(0.1);
  await press(page, "Sections", "Priors");
  await expect(page.getByText("The search was exhaustive")).toBeVisible();
  await press(page, "Search", "MCMC");
  await expect(page.getByText(/The search was MCMC.*error of at most/)).toBeVisible();
  expect(gap(await shown(page), exact)).toBeLessThan(0.03);
});

test("Occam's window cuts the ranking, and a row opens its model", async ({ page }) => {
  const posteriors = await column(page, "heatmap", "Posterior");
  const inside = posteriors.filter((posterior) => 10 * posterior >= posteriors[0]).length;
  await open(page, "Priors");
  await press(page, "Occam's window", "On");
  await setValue(page, "odds", 10);
  await press(page, "Sections", "Ranking");

  await expect(page.getByText(`The search lists ${inside} models`)).toBeVisible();
  const bic = await cells(page, "models", 1).last().innerText();
  await cells(page, "models", 1).getByRole("button").click();
  await expect(page.getByTestId("regression")).toContainText(`= ${bic}`);
});

test("the spike and the slab make up the coefficient's mean", async ({ page }) => {
  const { "obstacle size": included } = await inclusion(page);
  await open(page, "Coefficients");
  await page.getByLabel("Coefficient", { exact: true }).selectOption({ label: "obstacle size" });
  await expect(page.getByText("“obstacle size” having no effect")).toBeVisible();
  const [spike, slab] = await chartRows(page, "spike-and-slab");
  expect(Number(spike.Probability)).toBeCloseTo(1 - included, 9);
  expect(Number(slab.Mean)).toBeLessThan(0);
  const mean = Number(slab.Mean) * included;
  await expect(page.getByText(`a mean of −${(-mean).toPrecision(3)}`)).toBeVisible();
});

test("held-out scores cover every row, and the path ends at the present answer", async ({ page }) => {
  const present = Object.values(await inclusion(page));
  await open(page, "Best or average");
  expect((await column(page, "calibration", "Rows")).reduce((sum, rows) => sum + rows)).toBe(3 * 225);
  const [loss, , precision, recall, f1] = (await cells(page, "comparison", 0).allInnerTexts()).slice(1).map(Number);
  expect(loss).toBeLessThan(Math.LN2);
  expect(f1).toBeCloseTo((2 * precision * recall) / (precision + recall), 2);
  await press(page, "Sections", "More data");
  const rows = await column(page, "inclusion-path", "Observations");
  const path = await column(page, "inclusion-path", "Inclusion probability");
  expect(path.filter((_, at) => rows[at] === 225)).toEqual(present);
});

test("the sampler follows its rule, and its visits approach the posterior", async ({ page }) => {
  await open(page, "MCMC steps");
  await page.getByRole("button", { name: "Step", exact: true }).click();
  await expect(page.getByTestId("step")).toContainText(/the intercept alone.*add .*(Accepted|Rejected)/);
  await page.getByLabel("Fast").check();
  await page.getByRole("button", { name: "Play the walk" }).click();
  await expect.poll(async () => Number(await page.getByLabel("Steps, exact value").inputValue())).toBeGreaterThan(3);
  await page.getByRole("button", { name: "Pause the walk" }).click();
  await setValue(page, "Steps", 5000);
  await expect(page.getByText("of 5,000 proposals")).toBeVisible();
  const steps = await chartRows(page, "walk");
  expect(new Set(steps.map((step) => step.Verdict)).size).toBe(2);
  for (const step of steps) {
    expect(Math.exp(Number(step["Log posterior odds"])) > Number(step["Random draw"])).toBe(
      step.Verdict === "accepted",
    );
  }
  for (const chart of ["visits", "visited-variables"]) {
    expect(gap(await column(page, chart, "Share of the steps"), await column(page, chart, "Exact"))).toBeLessThan(0.06);
  }
});
