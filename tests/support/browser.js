/** build.sh sets CHROME_BIN; without it, Playwright uses its own browser. */
export const launchOptions = {
  executablePath: process.env.CHROME_BIN || undefined,
  args: ["--disable-background-networking", "--disable-component-update"],
};
