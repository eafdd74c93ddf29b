import { LIMITS, messageOf } from '../../engine/base/index.ts';
import { MAX_TITLE_LENGTH } from '../../server/protocol/constants.ts';
import { api } from '../client/api.ts';
import { navigate } from '../ui/page.ts';
import { toast } from '../ui/toast.ts';

/** Uploads replay files under their names, then shows one, compares two, or lists more. A bad file is skipped. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const ids: string[] = [];
  for (const file of files) {
    try {
      if (file.size > LIMITS.fileBytes) throw new Error(`A replay may take ${LIMITS.fileBytes / 2 ** 20} MB at most.`);
      ids.push((await api().uploadReplay(file, { title: [...file.name].slice(0, MAX_TITLE_LENGTH).join('') })).id);
    } catch (error) {
      toast(`${file.name} was not opened. ${messageOf(error)}`, 'error');
    }
  }
  if (ids.length === 1) navigate(`/r/${ids[0]}`);
  else if (ids.length === 2) navigate(`/diff/${ids[0]}/${ids[1]}`);
  else if (ids.length > 2) navigate('/library');
}
