// Offline use, a new deployment, and browsers that cannot run the app. Each test has a server that it can change or stop.
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { visit } from "./app";

const BUILT = String(readdirSync("dist").find((name) => name.startsWith("build-")));
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
};

/** The build that each site has now, by its path, and the changes to its lessons. */
type Host = { origin: string; sites: Record<string, string>; edit: (lesson: string) => string; stop: () => void };

function read(host: Host, path: string) {
  const site = String(Object.keys(host.sites).findLast((site) => path.startsWith(site)));
  const [build, file] = [host.sites[site], path.slice(site.length) || "index.html"];
  if (file.startsWith(`${build}/`)) return readFileSync(`dist/${file.replace(build, BUILT)}`);
  const text = readFileSync(`dist/${file}`, "utf8");
  return file.startsWith("lessons/") ? host.edit(text) : text.replaceAll(BUILT, build);
}

const test = base.extend<{ host: Host }>({
  serviceWorkers: "allow",
  host: async ({ page: _ }, use) => {
    const server = createServer(({ url = "" }, response) => {
      try {
        const body = read(host, url);
        // Only the page and the lessons may be in the browser's own cache, where they must not linger.
        const cache = url.includes("build-") ? "no-store" : "max-age=600";
        const type = TYPES[extname(url) || ".html"] ?? "text/plain";
        response.writeHead(200, { "content-type": type, "cache-control": cache }).end(body);
      } catch {
        response.writeHead(404).end();
      }
    });
    await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const stop = () => server.close().closeAllConnections();
    const host: Host = { origin, sites: { "/a/": "build-1", "/a/b/": "build-1" }, edit: (text) => text, stop };
    await use(host);
    stop();
  },
});

const works = (page: Page) => expect(page.getByTestId("adaptation")).not.toBeEmpty();

/** Opens a site, and waits until the service worker of its present build is in charge. */
async function open(page: Page, host: Host, site = "/a/") {
  await page.goto(host.origin + site);
  await works(page);
  const inCharge = async (build: string) => {
    const { scope, active, installing, waiting } = (await navigator.serviceWorker.getRegistration()) ?? {};
    return {
      scope,
      workers: [active, installing, waiting].flatMap((it) => it?.state ?? []),
      kept: await caches.has(`${scope}${build}/`),
    };
  };
  await expect
    .poll(() => page.evaluate(inCharge, host.sites[site]))
    .toEqual({ scope: host.origin + site, workers: ["activated"], kept: true });
}

async function builds(page: Page) {
  const names = await page.evaluate(() => caches.keys());
  return names.map((name) => new URL(name).pathname).filter((name) => name.includes("build-"));
}

/** Uses the later parts of the page and of the engine, the importer, and a bundled table. */
async function useTheRest(page: Page) {
  await visit(page, "Loop");
  await page.getByRole("button", { name: "+1 step" }).click();
  await expect(page.getByTestId("knowledge")).toContainText("at step 1:");
  await visit(page, "Data");
  await page.getByRole("button", { name: /penguins/i }).click();
  await expect(page.getByLabel("Scenario").locator("option:checked")).toHaveText(/penguins/i);
}

test("after one visit everything works offline, with or without a reload", async ({ page, host }) => {
  await open(page, host);
  host.stop();
  await useTheRest(page);
  await page.goto(`${host.origin}/a/index.html?from=mail`);
  await works(page);
  for (const title of ["Models", "Explain", "Experiments"]) {
    await visit(page, title);
    await expect(page.locator("main canvas:visible").first()).toBeVisible();
  }
  await visit(page, "Lessons");
  await expect(page.getByRole("link", { name: "Start" })).toHaveCount(8);
});

test("a teacher's edit shows on the next load, and is then kept", async ({ page, host }) => {
  await open(page, host);
  host.edit = (text) => text.replace("Evidence and priors", "Week three");
  for (const online of [true, false]) {
    if (!online) host.stop();
    await page.reload();
    await visit(page, "Lessons");
    await expect(page.getByRole("heading", { name: "3. Week three" })).toBeVisible();
  }
});

test("a new deployment replaces the old one, but not under an open tab or in another site", async ({ page, host }) => {
  await open(page, host);
  await open(page, host, "/a/b/");
  await open(page, host);
  host.sites["/a/"] = "build-2";
  const fresh = await page.context().newPage();
  await open(fresh, host);
  expect([...new Set(fresh.workers().map((worker) => worker.url()))]).toEqual([`${host.origin}/a/build-2/worker.js`]);
  await useTheRest(page);
  await page.close();
  await fresh.reload();
  await expect.poll(() => builds(fresh)).toEqual(["/a/b/build-1/", "/a/build-2/"]);
  host.stop();
  await fresh.reload();
  await works(fresh);
  await expect(fresh.locator("script")).toHaveAttribute("src", "build-2/boot.js");
  await fresh.goto(`${host.origin}/a/b/`);
  await works(fresh);
});

for (const [lack, remove] of Object.entries({
  WebAssembly: "delete window.WebAssembly",
  popovers: "delete HTMLElement.prototype.popover",
})) {
  test(`a browser without ${lack} gets a sentence`, async ({ page }) => {
    await page.addInitScript(remove);
    await page.goto("./");
    await expect(page.locator("body")).toHaveText(/^\s*Tunelab could not start\. It needs .*later\.\s*$/);
  });
}

test("so does one without JavaScript", async ({ browser, baseURL }) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(String(baseURL));
  await expect(page.locator("#boot")).toContainText("JavaScript");
  await page.close();
});
