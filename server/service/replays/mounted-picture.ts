// The steps of a preview for a view that brings its own renderer. The server cannot run such a view itself.
import { isMountedView } from '../../cartridges/view-kind.ts';
import { definePageTask, defineTask, type Task } from '../../pool/task.ts';
import { type CardText, drawPlainCard, isBlank } from './plain-card.ts';
import type { PlayInput } from './play-tasks.ts';

/** In the pool, because a renderer is a megabyte of code to read. */
export const isMountedTask: Task<string, boolean> = defineTask(import.meta.url, 'isMountedTask', isMountedView);

export const photoTask: Task<PlayInput & { tick: number }, Uint8Array | undefined> = definePageTask({
  load: async () => (await import('../../tools/view-photo.ts')).photographView,
});

/** The photo if it shows anything, and otherwise the plain card. */
export const photoOrCardTask: Task<CardText & { photo: Uint8Array | undefined }, Uint8Array> = defineTask(
  import.meta.url,
  'photoOrCardTask',
  async ({ photo, ...text }) => (photo && !(await isBlank(photo)) ? photo : drawPlainCard(text)),
);
