// The recorder for an author's own site: `<script src="SERVER/capture.js" data-game="ID"></script>`.

import type { RecordingOptions } from '../../../client/site-recording.ts';
import { observe } from '../observe/index.ts';
import { Reads } from '../reads.ts';
import { Recording } from '../recording.ts';
import { Runtime } from '../runtime.ts';
import { install } from '../start/install.ts';
import { followScreen, newLog } from '../start/live.ts';
import { offerUploadCalls } from '../upload-calls.ts';
import type { Sender } from './sender.ts';
import { siteShelves } from './shelves.ts';
import { unpatched } from './unpatched.ts';

const { dataset, src } = document.currentScript as HTMLScriptElement;
const warn = (message: string): void => console.warn(`Retick: ${message}`);

function record(game: string): void {
  const { cartridge, server = new URL(src).origin, labels, uploadToken } = dataset;
  const options: RecordingOptions = {
    server: /^https?:/.test(server) ? server : undefined,
    consent: (dataset.consent ?? 'true') === 'true',
    public: (dataset.public ?? 'false') !== 'false',
    uploadToken,
  };
  const meta = labels ? { labels: Object.fromEntries(new URLSearchParams(labels)) } : undefined;
  const log = newLog({ game, cartridge, meta });
  const runtime = new Runtime(true, new Reads());
  const sending: Promise<Sender> = import(/* @vite-ignore */ new URL('capture-send.js', src).href).then(
    ({ Sender }) => new Sender(unpatched, game, options, tell),
  );
  // In order, and at once when it has loaded: a page that is closing runs no later task.
  const withSender = (action: (sender: Sender) => unknown): void =>
    void sending.then(action).catch((error) => runtime.stop(`It could not be saved: ${error}`));
  runtime.recording = new Recording(log, 0, {
    save: (replay, savedTick) => withSender((sender) => sender.save(replay, savedTick)),
    onEnd: ({ message }) => message && warn(`The recording has ended. ${message}`),
  });
  const { observer } = install(runtime, log, siteShelves(), () => dataset.text === 'allow', observe);
  const tell = offerUploadCalls(runtime, {
    consent: (agrees) => withSender(({ site }) => site.setConsent(agrees)),
    download() {
      runtime.recording?.save();
      withSender(({ site }) => site.download());
    },
    openReplay: () => withSender(({ site }) => site.standing.ownerLink && window.open(site.standing.ownerLink)),
  });
  followScreen(runtime, observer);
}

if ('retick' in window) {
  // This page is in Retick's own frame, or has the tag twice.
} else if (!/^[a-z0-9][a-z0-9_-]{0,63}$/.test(dataset.game ?? '')) {
  warn('Its script tag needs data-game="ID", in small letters, digits, - and _. Nothing is recorded.');
} else if (!(Math.random() >= Number(dataset.sample))) {
  record(dataset.game!);
}
