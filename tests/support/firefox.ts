import { type Browser, launch } from 'puppeteer-core';
import { findProgram } from '../../server/headless/find.ts';

export function findFirefox(): string | undefined {
  return process.env.RETICK_FIREFOX ?? findProgram(['firefox-esr', 'firefox']);
}

/** Playwright drives only its own build of Firefox. Puppeteer drives any, over WebDriver BiDi. */
export function launchFirefox(downloads: string): Promise<Browser> {
  return launch({
    browser: 'firefox',
    executablePath: findFirefox()!,
    defaultViewport: { width: 1280, height: 800 },
    timeout: 90_000,
    extraPrefsFirefox: {
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
      // With no names and no proxy, it can reach only the address that a test gives it.
      'network.dns.disabled': true,
      'network.proxy.type': 0,
      'fission.autostart': false,
    },
  });
}
