// Drives the playground in headless Chromium. UMBER_PICTURE names a file for the README's picture.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const bundler = fileURLToPath(new URL("../playground/bundle.js", import.meta.url));
const server = spawn(process.execPath, [bundler, "--serve", "0"]);
const [address] = String(await once(server.stdout, "data")).match(/http:\S+/);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim(),
});
after(async () => {
  await browser.close();
  server.kill();
});

// Opens a page, and fails the test if that logs an error or asks another host for anything.
async function open(t, url = address, viewport = { width: 1280, height: 640 }) {
  const page = await browser.newPage({ viewport });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  await shows(page, "#status", / in [\d.]+ ms/);
  return page;
}

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

async function replaceSource(page, text) {
  await page.getByLabel("Shader source").focus();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText(text);
}

test("every example translates to every format", async (t) => {
  const page = await open(t);
  if (process.env.UMBER_PICTURE) await page.screenshot({ path: process.env.UMBER_PICTURE });
  const marks = {
    spvasm: "OpCapability",
    hlsl: "// dxc",
    "hlsl-fxc": "// fxc",
    msl: "// metal",
    glsl: "#version 310 es",
    wgsl: /struct|fn /,
  };
  const examples = (await page.locator("#example option").allTextContents()).slice(1);
  assert.equal(examples.length, 4);
  for (const example of examples) {
    await page.locator("#example").selectOption(example);
    for (const [format, mark] of Object.entries(marks)) {
      await page.locator("#format").selectOption(format);
      await shows(page, "#output:not(.stale)", mark);
    }
  }
});

test("it translates as you type, and underlines a mistake", async (t) => {
  const page = await open(t);
  await replaceSource(page, "/* 🎨 */ float4 main() : SV_Target { return gren; }");
  await shows(page, "#diagnostics", /1:\d+: error: .*gren/);
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "gren");

  await page.locator("#diagnostics button").press("Enter");
  await page.keyboard.press("ControlOrMeta+Delete");
  await page.keyboard.type("0.75");
  await shows(page, "#output:not(.stale)", "0.75");
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
});

test("it shows reflection and passes, and a link restores them", async (t) => {
  const page = await open(t);
  await replaceSource(page, "float4 tint; float4 main() : SV_Target { return tint; }");
  await page.locator("#view").selectOption("reflection");
  await shows(page, "#output", '"entry_points"');
  await page.locator("#view").selectOption("ir");
  await shows(page, "#output", "fn @");
  await page.locator("#pass").selectOption({ index: 2 });
  await page.locator("#share").click();
  await shows(page, "#status", "The link");

  const restored = await open(t, page.url());
  for (const selector of ["#source .cm-content", "#output .cm-content"]) {
    assert.equal(await restored.textContent(selector), await page.textContent(selector));
  }
  assert.equal(await restored.inputValue("#pass"), await page.inputValue("#pass"));
});

test("a damaged link says so", async (t) => {
  await shows(await open(t, `${address}#AAAA`), "#status", "The link is damaged");
});

test("a shader's text stays text", async (t) => {
  const page = await open(t);
  await replaceSource(page, '#error <img src="x"><b>bold</b>');
  await shows(page, "#diagnostics", "<b>bold</b>");
  assert.equal(await page.locator("#diagnostics img, #diagnostics b").count(), 0);
});

test("it works by keyboard on a narrow screen", async (t) => {
  const page = await open(t, address, { width: 360, height: 700 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const reached = new Set();
  for (let i = 0; i < 10; ++i) {
    await page.keyboard.press("Tab");
    reached.add(await page.evaluate(({ activeElement: e } = document) => e.id || e.ariaLabel));
  }
  const controls = ["example", "share", "language", "args", "Shader source", "format", "view"];
  for (const control of [...controls, "Translation"]) assert.ok(reached.has(control), control);
});
