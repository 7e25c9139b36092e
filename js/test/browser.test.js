import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "../example/serve.js";

const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find(existsSync);
if (!executablePath && process.env.CI === "true") throw new Error("Chromium is missing, and CI=true");

describe("in Chromium", { skip: !executablePath && "Chromium is missing" }, () => {
  let browser, server, origin;
  before(async () => {
    ({ server, origin } = await serve());
    browser = await chromium.launch({ executablePath, args: ["--disable-quic", "--enable-unsafe-swiftshader"] });
  });
  after(async () => {
    await browser?.close();
    server.close();
  });

  async function open(t, path) {
    const page = await browser.newPage({ viewport: { width: 1000, height: 640 } });
    page.setDefaultTimeout(120_000);
    page.on("pageerror", assert.ifError);
    t.after(() => page.close());
    await page.goto(origin + path);
    return page;
  }

  /** Set SCREENSHOTS to a folder to keep a picture of each page. */
  async function keepPicture(page, name) {
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }

  test("what three.js draws is what is picked", async (t) => {
    const page = await open(t, "/test/page.html");
    const views = await page.evaluate(async () => (await import("/test/drawn.js")).compareViews());
    await keepPicture(page, "drawn");
    const objects = Object.entries(views).flatMap(([view, tally]) => Object.entries(tally).map(([name, counts]) => ({ view, name, ...counts })));
    assert.equal(objects.length, 24);
    assert.deepEqual(objects.filter(({ drawn, missed, invented }) => drawn < 40 || missed > 0 || invented > 0), []);
  });

  test("a worker", async (t) => {
    const page = await open(t, "/test/page.html");
    const source = `
      import { createScene } from "${origin}/src/index.js";
      const scene = await createScene();
      scene.add({ positions: [0, 0, 0, 4, 0, 0] });
      postMessage(scene.nearest([1, 2, 0]).point);`;
    const point = await page.evaluate((text) => {
      const worker = new Worker(URL.createObjectURL(new Blob([text], { type: "text/javascript" })), { type: "module" });
      return new Promise((resolve, reject) => Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: reject }));
    }, source);
    assert.deepEqual(point, [1, 0, 0]);
  });

  test("the example hovers a million segments", async (t) => {
    const page = await open(t, "/example/index.html");
    await page.getByText("Indexed in").waitFor();
    await page.mouse.move(990, 10);
    await page.getByText("Nothing within").waitFor();
    await page.mouse.move(600, 470);
    await page.getByText(/Stroke \d+, segment \d+/).waitFor();
    await keepPicture(page, "example");
  });
});
