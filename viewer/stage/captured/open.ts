// A captured replay as the viewer takes any other: a simulation to ask, and a picture to mount.

import { type Replay, readReplay } from '../../../engine/replay/index.ts';
import { refuseNewerRecorder } from '../../../server/protocol/captured.ts';
import { captureOf } from '../../capture/header.ts';
import type { CapturedSource } from '../../client/cartridge.ts';
import { SimulationClient } from '../../simulation/client.ts';
import { formatName } from '../../ui/format.ts';
import type { MountedView } from '../../view.ts';
import type { Audience, Picture } from '../picture.ts';
import { COVER_STYLES } from './cover.ts';
import { capturedHost } from './host.ts';
import { paceOf } from './pace.ts';
import { Projector } from './projector.ts';
import { Survey } from './survey.ts';

interface Opened {
  readonly simulation: SimulationClient;
  readonly survey: Survey;
  readonly picture: Picture;
}

const MAX_LABEL_LENGTH = 200;
/** The survey makes way for playing once it is this far ahead. */
const LEAD_SECONDS = 3;

export async function openCaptured(source: CapturedSource, file: Uint8Array, isCompared: boolean): Promise<Opened> {
  const { replay, cutShort } = readReplay(file) as { replay: Replay; cutShort: boolean };
  refuseNewerRecorder(replay);
  const survey = new Survey({ ...source, replay }, isCompared);
  let audience: Audience | undefined;
  survey.mustYield = () => {
    const { playing, tick, speed } = audience?.playhead ?? { playing: false, tick: 0, speed: 1 };
    return playing && survey.tick > tick + LEAD_SECONDS * speed * replay.tickRate;
  };
  const { width, height } = captureOf(replay);
  const view: MountedView = {
    width,
    height,
    styles: COVER_STYLES,
    mount: (room) => new Projector(room, survey, () => audience),
    describe: ({ type, message }) =>
      ['console', 'error'].includes(type) && message ? String(message).slice(0, MAX_LABEL_LENGTH) : formatName(type),
  };
  const host = capturedHost(survey, source.title ?? replay.game, cutShort);
  const simulation = await SimulationClient.over(host, { rules: source.url, file }, () => survey.close());
  const playTo = (given: Audience): void => {
    audience = given;
    given.playhead.rateAt ??= paceOf(replay);
    if (given.speaker) given.speaker.hasSounds = true;
  };
  return { simulation, survey, picture: { view, images: {}, reopen: () => view, stills: survey.stills, playTo } };
}
