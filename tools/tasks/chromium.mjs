import { findProgram } from "./shell.mjs";

/** For Playwright: the browser named by CHROMIUM, else the system's, else its own. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? findProgram(["chromium", "chromium-browser", "google-chrome"]),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
};
