// The site's engine comes in two parts.
import { download, expect, test, trainToEnd } from "./site.mjs";

const rest = /\/rest-.*\.wasm$/;

test("the page is ready to train while the rest of the engine is on its way", async ({ page }) => {
  await page.context().route(rest, () => {});
  await page.reload();
  await expect(page.getByTestId("score")).toBeVisible();
  await expect(page.locator(".transport .primary")).toBeEnabled();
});

test("if the rest of the engine fails to arrive, the first call that needs it fetches it", async ({ page }) => {
  await trainToEnd(page);
  const expected = await download(page, "History (CSV)");

  let requests = 0;
  await page.context().route(rest, (route) => (++requests === 1 ? route.abort() : route.continue()));
  await page.reload();
  await expect.poll(() => requests).toBe(1);
  await trainToEnd(page);
  expect(await download(page, "History (CSV)")).toEqual(expected);
  expect((await download(page, "Save model")).length).toBeGreaterThan(0);
  expect(requests).toBe(2);
});
