import { type Browser, chromium } from 'playwright-core';
import { findChromium } from '../../server/headless/find.ts';

export { findChromium };

export function launchChromium(args: string[] = []): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) {
    throw new Error(
      'The browser tests need Chromium. Install it (apt install chromium), or set RETICK_CHROMIUM to a Chrome or Chromium program.',
    );
  }
  return chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', ...args],
  });
}
