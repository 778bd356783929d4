// The room: large type, links that hide things, and the QR code.
import type { Page } from "@playwright/test";
import { chartFile, expect, test, visit } from "./app";
import { pick } from "./data";

const share = (page: Page) => page.getByRole("button", { name: "Share" }).click();
const address = (page: Page) => page.getByLabel("Link", { exact: true });

async function linkHiding(page: Page, groups: string[]) {
  await share(page);
  for (const group of groups) await page.getByLabel(group, { exact: true }).check();
  await expect(address(page)).toHaveValue(/#./);
  const link = await address(page).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

test("large type reaches the charts, survives a reload and stays out of links", async ({ page }) => {
  const chartType = async () => Number((await chartFile(page, "inclusion", "SVG")).match(/font-size="([\d.]+)/)?.[1]);
  const usual = await chartType();
  await page.getByRole("button", { name: "Large type" }).click();
  await expect.poll(chartType).toBeGreaterThan(1.25 * usual);
  await page.reload();
  await expect(page.getByRole("button", { name: "Large type" })).toHaveAttribute("aria-pressed", "true");
  expect(new URL(page.url()).hash).toBe("");
  for (const title of ["Data", "Models", "Explain", "Loop", "Lessons", "Workbench"]) {
    await visit(page, title);
    await expect(page.locator("main .panel").first()).toBeVisible();
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), title).toBe(1366);
  }
});

test("a link hides the truth on every page, and the teacher's screen keeps it", async ({ page }) => {
  await page.getByLabel("Reveal the truth").check();
  await page.getByRole("button", { name: "Look closer" }).click();
  const link = await linkHiding(page, ["The truth"]);
  /** For each place that can tell the truth, whether it does. */
  const told = async () => {
    const tells = [];
    const charts = async (...names: string[]) => {
      for (const name of names) tells.push(/>\s*tru(e|th|ly)/.test(await chartFile(page, name, "SVG")));
    };
    const column = async (known: string, name: string) => {
      await expect(page.getByRole("columnheader", { name: known })).toBeVisible();
      tells.push(await page.getByRole("columnheader", { name, exact: true }).isVisible());
    };
    await column("Predicted", "True");
    await charts("inclusion", "forecast");
    await visit(page, "Loop");
    await page.getByRole("button", { name: "+1 step" }).click();
    await expect(page.getByTestId("knowledge")).toContainText("at step 1:");
    await column("Failures", "Violations");
    tells.push((await page.getByTestId("phases").innerText()).includes("true chance"));
    await charts("timeline", "race");
    await visit(page, "Data");
    await expect(page.getByRole("button", { name: "Save observations" })).toBeVisible();
    for (const name of ["Make a scenario", "Experiments"])
      tells.push(await page.getByRole("button", { name }).isVisible());
    await visit(page, "Lessons");
    await page.getByRole("link", { name: "Does unlikely mean useless?" }).click();
    await page.getByRole("group", { name: "Your guess" }).getByText("Yes").click();
    await page.getByRole("button", { name: "Check" }).click();
    tells.push((await page.getByTestId("verdict").innerText()).includes("Power does matter"));
    tells.push(await page.getByLabel("Reveal the truth").isVisible());
    return tells;
  };
  expect(await told()).toEqual(Array(11).fill(true));
  await page.goto(link);
  expect(await told()).toEqual(Array(11).fill(false));
});

test("a link hides groups of controls until the student starts afresh", async ({ page }) => {
  const groups = {
    "Other pages": page.getByRole("navigation"),
    "Scenario, seed and data": page.getByLabel("Scenario", { exact: true }),
    "Number of observations": page.getByLabel("Observations", { exact: true }),
    "Priors and predictor": page.getByLabel("Predictor", { exact: true }),
    "Planner and its settings": page.getByLabel("Planner", { exact: true }),
  };
  await page.goto(await linkHiding(page, Object.keys(groups)));
  await page.reload();
  await expect(page.getByLabel("obstacle size", { exact: true })).toBeVisible();
  for (const control of Object.values(groups)) await expect(control).toBeHidden();
  await share(page);
  await page.getByRole("button", { name: "Start afresh" }).click();
  for (const control of Object.values(groups)) await expect(control).toBeVisible();
});

test("the QR code is large, dark on light in the dark, and follows the link", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  const code = page.getByRole("img", { name: "QR code" });
  const modules = async () => {
    await share(page);
    await page.getByRole("button", { name: "QR code" }).click();
    await expect(code).toBeInViewport({ ratio: 1 });
    expect((await code.boundingBox())?.height).toBeGreaterThan(600);
    await expect(code.locator("rect")).toHaveCSS("fill", "rgb(255, 255, 255)");
    await expect(code.locator("path")).toHaveCSS("fill", "rgb(0, 0, 0)");
    // The top edge of a finder pattern, inside the quiet zone.
    await expect(code.locator("path")).toHaveAttribute("d", /^M4 4h1v1h-1z(M(5|6|7|8|9|10) 4h1v1h-1z){6}M(?!11 )/);
    const side = Number((await code.getAttribute("viewBox"))?.split(" ")[2]);
    for (const _ of ["code", "popover"]) await page.keyboard.press("Escape");
    return side;
  };
  const plain = await modules();
  await linkHiding(page, ["The truth"]);
  expect(await modules()).toBeGreaterThan(plain);
});

test("a link with a table hides controls too, and one too long for a QR code gets a message", async ({ page }) => {
  const rows = Array.from({ length: 600 }, (_, row) => `${Math.sin(row)},${row % 3 ? "yes" : "no"}`);
  await pick(page, { "long.csv": ["x,ok", ...rows].join("\n") });
  await expect(page.locator("[data-variable=x]")).toBeAttached();
  await share(page);
  await page.getByLabel("Number of observations").check();
  await page.getByLabel("Include my table").check();
  await expect(address(page)).toHaveValue(/#data=/);
  await page.getByRole("button", { name: "QR code" }).click();
  await expect(page.getByText("too long for a QR code")).toBeVisible();
  await page.goto(await address(page).inputValue());
  await expect(page.getByLabel("Observations", { exact: true })).toBeHidden();
  await expect(page.locator("[data-variable=x]")).toBeAttached();
});
