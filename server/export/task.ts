import { decodeReplay } from '../../engine/replay/decode.ts';
import { defineTask, type Task } from '../pool/task.ts';
import { type ExportOptions, type ExportSide, exportHtml } from './html.ts';

export interface StoredExport extends Omit<ExportOptions, 'sides'> {
  readonly sides: readonly (Omit<ExportSide, 'replay'> & { readonly file: Uint8Array })[];
}

/** A long replay takes a while to repack, which the server's own thread cannot spare. */
export const exportTask: Task<StoredExport, string> = defineTask(
  import.meta.url,
  'exportTask',
  ({ sides, ...options }) =>
    exportHtml({
      ...options,
      sides: sides.map(({ file, ...side }) => ({ ...side, replay: decodeReplay(file).replay })),
    }),
);
