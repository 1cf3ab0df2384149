import { quote } from '../../core/text/words.js';
import { isResultId } from '../../functions/ids.js';
import { deleteResult } from '../../functions/store/results.js';
import { EXIT, Failure } from '../failure.js';
import { openStore } from '../open-store.js';
import { loadSettings } from '../settings.js';
import { print } from '../terminal.js';

export async function remove(idOrLink: string): Promise<void> {
  const id = /\/results\/(\w+)/.exec(idOrLink)?.[1] ?? idOrLink;
  if (!isResultId(id))
    throw new Failure(
      `${quote(idOrLink)} is no result id. Give a result's link, or the 32 characters at its end.`,
      EXIT.usage,
    );
  const settings = loadSettings();
  if (!(await deleteResult(await openStore(settings), id))) {
    const place = settings.SPELLBRAWL_BUCKET ?? settings.SPELLBRAWL_DATA_DIR;
    throw new Failure(
      `There is no result ${id} in ${place}. Check the id, and SPELLBRAWL_BUCKET or SPELLBRAWL_DATA_DIR.`,
    );
  }
  await print(`Deleted ${id}\n`);
}
