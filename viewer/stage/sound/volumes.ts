import { readPreference, writePreference } from '../../client/preferences.ts';
import type { Channel } from './voices.ts';

const USUAL_PERCENT: Readonly<Record<Channel, number>> = { sounds: 100, music: 70 };

/** From 0 to 100. It is remembered across visits, and holds for every game. */
export function readVolume(channel: Channel): number {
  const percent = Number(readPreference(`volume.${channel}`));
  return percent >= 0 && percent <= 100 ? percent : USUAL_PERCENT[channel];
}

export function writeVolume(channel: Channel, percent: number): void {
  writePreference(`volume.${channel}`, String(percent));
}

/** The share of full gain. Squared, so that a slider's steps sound even. */
export function loudness(channel: Channel, percent = USUAL_PERCENT[channel]): number {
  return (percent / 100) ** 2;
}
