import type { Page } from "@playwright/test";
import { chartFile, chartRows, expect, inclusion, setValue, test } from "./app";

const percentages = async (page: Page) =>
  [...(await page.getByTestId("forecast").innerText()).matchAll(/([\d.]+)%/g)].map((match) => Number(match[1]));

test("the first visit shows a violation and its plan, on one screen", async ({ page }) => {
  expect(Object.keys(await inclusion(page))).toHaveLength(9);
  const [now, after] = await percentages(page);
  expect(now).toBeLessThanOrEqual(50);
  expect(after).toBeGreaterThan(50);
  await expect(page.getByTestId("adaptation")).toContainText(/lower cruise speed/i);
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThanOrEqual(768);
});

test("dragging the environment moves the prediction and the plan", async ({ page }) => {
  const [[before], plan] = [await percentages(page), await page.getByTestId("adaptation").innerText()];
  const slider = page.getByTestId("environment").getByRole("slider", { name: "obstacle size" });
  const { width, height } = (await slider.boundingBox()) ?? { width: 0, height: 0 };
  await slider.dragTo(slider, { targetPosition: { x: width - 2, y: height / 2 } });
  await expect(page.getByLabel("obstacle size, exact value")).toHaveValue("120");
  await expect.poll(async () => (await percentages(page))[0]).toBeLessThan(before);
  await expect(page.getByTestId("adaptation")).not.toHaveText(plan);
});

for (const planner of [/direct/i, /genetic/i]) {
  test(`Apply adopts the plan of ${planner.source}, and leaves the environment alone`, async ({ page }) => {
    const picker = page.getByLabel("Planner", { exact: true });
    await picker.selectOption({ label: await picker.getByText(planner).innerText() });
    await page.waitForFunction(() => performance.getEntriesByName("tunelab:plan").length > 0);
    const world = () =>
      page
        .locator("[data-testid=environment] input")
        .evaluateAll((all) => all.map((it) => (it as HTMLInputElement).value));
    const before = await world();
    const [prediction] = await chartRows(page, "forecast");
    await page.getByRole("button", { name: "Apply" }).click();
    await expect(page.getByTestId("adaptation")).toContainText("every target is met");
    expect((await chartRows(page, "forecast"))[0].Now).toBe(prediction.After);
    expect(await world()).toEqual(before);
  });
}

test("a hopeless environment is called hopeless", async ({ page }) => {
  await page.getByRole("button", { name: "thick" }).click();
  await setValue(page, "obstacle size", 120);
  await setValue(page, "obstacle distance", 0);
  await setValue(page, "illuminance", 40);
  await expect(page.getByTestId("adaptation")).toContainText("No configuration");
});

test("more observations clear the doubt", async ({ page }) => {
  const doubtful = async () => Object.values(await inclusion(page)).filter((share) => share > 0.1 && share < 0.9);
  expect((await doubtful()).length).toBeGreaterThan(1);
  await page.getByRole("button", { name: "+10" }).click();
  await expect(page.getByLabel("Observations, exact value")).toHaveValue("235");
  await setValue(page, "Observations", 6000);
  await expect.poll(doubtful).toEqual([]);
});

test("the heatmap's models add up to the inclusion bars, and open by keyboard", async ({ page }) => {
  const models = await chartRows(page, "heatmap");
  const mass = (rows: typeof models) => rows.reduce((sum, row) => sum + Number(row.Posterior), 0);
  for (const [name, share] of Object.entries(await inclusion(page))) {
    const shown = mass(models.filter((model) => model.Variables.split(" + ").includes(name)));
    expect(Math.abs(share - shown)).toBeLessThanOrEqual(1 - mass(models) + 1e-9);
  }
  await page.locator("[data-chart=heatmap] canvas").focus();
  for (const key of ["Home", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByText("It ranks 2,")).toBeVisible();
  await expect(page.getByTestId("regression")).toContainText(`= ${Number(models[1].BIC).toFixed(2)}`);
});

test("a chart is saved as SVG and PNG", async ({ page }) => {
  expect(await chartFile(page, "inclusion", "SVG")).toMatch(/<svg.*cruise speed/s);
  expect((await chartFile(page, "inclusion", "PNG")).slice(1, 4)).toBe("PNG");
});
