import { messageOf } from '../../../engine/base/index.ts';
import { MAX_TITLE_LENGTH } from '../../../server/protocol/constants.ts';
import type { ReplayInfo } from '../../../server/protocol/types.ts';
import { api, deleteReplay } from '../../client/api.ts';
import { operatorToken } from '../../client/credentials.ts';
import { ask } from '../../ui/ask.ts';
import { toast } from '../../ui/toast.ts';

/** Gives the renamed replay, or undefined if nothing changed. */
export async function rename(replay: ReplayInfo): Promise<ReplayInfo | undefined> {
  const field = { label: 'Title', value: replay.title, maxLength: MAX_TITLE_LENGTH };
  let renamed: ReplayInfo | undefined;
  const act = async (title: string): Promise<void> => {
    renamed = await api().editReplay(replay.id, { title });
  };
  await ask({ heading: 'Rename this replay', field, action: 'Rename', act });
  return renamed;
}

/** Gives the changed replay, or undefined if the server refused. */
export async function setPublic(id: string, isPublic: boolean): Promise<ReplayInfo | undefined> {
  const replay = await api()
    .editReplay(id, { public: isPublic })
    .catch(refused(isPublic ? 'published' : 'unlisted'));
  if (!replay) return undefined;
  if (!isPublic) toast('Unlisted. Only those with the link can watch it.');
  else toast(replay.unranked ? `Published, but not ranked. ${replay.unranked}` : 'Published.');
  return replay;
}

/** Gives whether it was deleted. */
export async function remove(replay: ReplayInfo): Promise<boolean> {
  const text =
    replay.match && !operatorToken()
      ? `"${replay.title}" will leave your library for good. Its links work until every player has deleted it.`
      : `"${replay.title}" will be gone for good, and its links will stop working.`;
  if ((await ask({ heading: 'Delete this replay?', text, action: 'Delete', danger: true })) === undefined) return false;
  return (await deleteReplay(replay.id).then(() => true, refused('deleted'))) ?? false;
}

function refused(what: string): (error: unknown) => undefined {
  return (error) => void toast(`The replay was not ${what}. ${messageOf(error)}`, 'error');
}
