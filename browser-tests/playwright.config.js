import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  // The shell has no windows of its own to draw, and so is much quicker.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error('The browser tests need chromium on PATH.');
  return found;
}

export default defineConfig({
  outputDir: '../target/browser-tests',
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  // Generous, because a busy machine must not fail a test. Nothing waits for a fixed time.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  projects: [
    { name: 'server', grepInvert: /@site/ },
    // It needs `scripts/site` to have run.
    { name: 'site', grepInvert: /@server/ },
  ],
  use: {
    viewport: { width: 1100, height: 720 },
    actionTimeout: 45_000,
    contextOptions: { reducedMotion: 'reduce' },
    launchOptions: { executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] },
  },
});
