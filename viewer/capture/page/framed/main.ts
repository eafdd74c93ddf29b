// The script that Retick puts first in a game's page when it serves that page to its own frame.

import { messageOf } from '../../../../engine/base/index.ts';
import { type Greeting, NAME_PREFIX, type Report, type Request } from '../../messages.ts';
import { define, type Loose } from '../patch.ts';
import { real } from '../real.ts';
import { FramedPage } from './framed-page.ts';

const given = window.name;
const greet = (retick: Greeting['retick'], ports: MessagePort[] = []): void =>
  parent.postMessage({ retick, address: location.href } satisfies Greeting, '*', ports);

if (given === NAME_PREFIX) {
  greet('navigated');
  window.stop();
} else if (given.startsWith(NAME_PREFIX)) {
  // The name outlives this page, and so tells the next that it is not the first.
  window.name = NAME_PREFIX;
  define(window, { name: '' });
  const { port1: port, port2 } = new real.MessageChannel();
  const report = (message: Report): void => real.postToPort.call(port, message);
  real.listen(port, 'message', async ({ data: { id, name, args } }: MessageEvent<Request>) => {
    try {
      report({ type: 'answer', id, value: await (page[name] as Loose)(...args) });
    } catch (error) {
      report({ type: 'answer', id, error: messageOf(error) });
    }
  });
  port.start();
  greet('started', [port2]);
  const page = new FramedPage(JSON.parse(given.slice(NAME_PREFIX.length)), report);
  // After the page's own listener, which saves the recording's end. The next page may not be one that greets.
  real.listen(window, 'pagehide', (event: PageTransitionEvent) => {
    if (event.isTrusted && !event.persisted) report({ type: 'left' });
  });
}
