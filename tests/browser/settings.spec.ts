import { api, housing, startRun } from "./reference.ts";
import { button, card, expect, expectNumber, openTable, setting, step, test } from "./site.mjs";

test("every setting has a control that explains it and says whether it is live", async ({ page }) => {
  const panel = card(page, "Settings");
  for (const fold of await panel.locator("summary").all()) await fold.click();
  const { run, layer, output } = api.describeSettings();
  const last = (await page.getByTestId("mean-delta").count()) - 1;
  for (const [prefix, settings] of [
    ["", run],
    ["layer-0-", layer],
    [`layer-${last}-`, output],
  ]) {
    for (const { key, live } of settings) {
      const { label, help } = api.catalogues.en.settings[key];
      const control = panel.locator(`#${prefix}${key}`);
      await expect(control).toHaveAccessibleName(label);
      await expect(control).toHaveAccessibleDescription(`${help} ${live ? "Applies live." : "Starts a new run."}`);
    }
  }
  await panel.locator("#layer-0-activation").selectOption("elu");
  await expect(panel.locator("#activation :checked")).toHaveText("Mixed");
});

test("a refused value gets its message by the control, and the run stays", async ({ page }) => {
  await step(page, 2);
  const row = page.locator(".setting", { has: page.locator("#learningRate") });
  for (const typed of ["-1", "fast", ""]) {
    await setting(page, "Learning rate", typed);
    await expect(row.getByRole("alert")).toContainText(/learning ?rate/i);
    await setting(page, "Learning rate", "0.002");
    await expect(row.getByRole("alert")).toBeHidden();
  }
  await expect(page.getByTestId("step")).toHaveText("2 updates");
  await expect(page.getByLabel("Preset").locator(":checked")).toHaveText("Custom");
  await setting(page, "Preset", "classic");
  await expect(page.getByLabel("Optimiser")).toHaveValue("sgd");
  await expect(page.getByTestId("step")).toHaveText("0 updates");
});

test("importance, the gradient check and learning a new row give the engine's answers", async ({ page }) => {
  await openTable(page, "housing.csv", housing);
  await step(page, 2);
  const run = await startRun(housing);
  run.advance({ steps: 2 });
  const open = async (title) => {
    const fold = page.locator("details", { hasText: title });
    await fold.locator("summary").click();
    return fold;
  };

  const importance = await open("Which inputs matter");
  await button(page, "Measure importance").click();
  const { columns, permutation } = run.importance();
  const most = permutation.indexOf(Math.max(...permutation));
  await expect(importance.locator("td").first()).toHaveText(columns[most]);
  await expectNumber(importance.locator("td").nth(1), permutation[most]);

  const check = await open("Gradient check");
  await button(page, "Check gradients").click();
  await expect(check.getByText("Agrees")).toHaveCount(run.checkGradients().length);

  const form = await open("Learn from one new row");
  const [names, cells] = housing.split("\n").map((line) => line.split(","));
  for (const [index, cell] of cells.entries()) await form.getByRole("textbox").nth(index).fill(cell);
  await button(page, "Learn this row").click();
  const { after } = run.learn(api.sheetFromCells([names, cells]).readFor(run.schema(), { targets: "required" }));
  await expect(page.getByTestId("learned")).toContainText(`to ${after[0].toPrecision(3)}`);
  await expect(page.locator(".marks")).toContainText("learned a new row");
});

test.describe("in Chinese, in the dark, on a phone", () => {
  test.use({ locale: "zh-CN", colorScheme: "dark", viewport: { width: 390, height: 844 }, deviceScaleFactor: 2 });

  test("the page follows the browser, fits, and switches language", async ({ page }) => {
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(12, 14, 21)");
    await button(page, "单步").click();
    await expect(page.getByTestId("step")).toHaveText("1 次更新");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect(await page.getByTestId("flow").evaluate((canvas) => canvas.width / canvas.clientWidth)).toBe(2);
    await button(page, "English").click();
    await expect(button(page, "Continue")).toBeVisible();
  });
});
