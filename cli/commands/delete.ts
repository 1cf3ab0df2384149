import { FunctionsClient } from '../../bot/games/results/functions-client.js';
import { quote } from '../../core/text/words.js';
import { isResultId } from '../../functions/ids.js';
import { deleteResult } from '../../functions/store/results.js';
import { EXIT, Failure } from '../failure.js';
import { openStore } from '../open-store.js';
import { loadSettings } from '../settings.js';
import { print } from '../terminal.js';

/** The keys of a bot at home may call the run function, and have no rights in S3. */
async function deleteThroughRun(runUrl: string, region: string | undefined, id: string): Promise<boolean> {
  const { remoteTransports } = await import('../../bot/games/results/remote-transports.js');
  return new FunctionsClient(remoteTransports(runUrl, region))
    .deleteResult(id, 'operator')
    .catch(({ message }: Error) => {
      throw new Failure(
        `${message.replace(/\.$/, '')}. Check SPELLBRAWL_RUN_URL, that your AWS keys have the HomeBotPolicy, and that this release is the one deployed. Then try again.`,
      );
    });
}

export async function remove(idOrLink: string): Promise<void> {
  const id = /\/results\/(\w+)/.exec(idOrLink)?.[1] ?? idOrLink;
  if (!isResultId(id))
    throw new Failure(
      `${quote(idOrLink)} is no result id. Give a result's link, or the 32 characters at its end.`,
      EXIT.usage,
    );
  const settings = loadSettings();
  const { SPELLBRAWL_RUN_URL: runUrl, SPELLBRAWL_BUCKET: bucket, SPELLBRAWL_DATA_DIR: folder } = settings;
  const wasThere = runUrl
    ? await deleteThroughRun(runUrl, settings.AWS_REGION, id)
    : await deleteResult(await openStore(settings), id);
  if (!wasThere)
    throw new Failure(
      `There is no result ${id} in ${runUrl ?? bucket ?? folder}. Check the id, and ${runUrl ? 'SPELLBRAWL_RUN_URL' : 'SPELLBRAWL_BUCKET or SPELLBRAWL_DATA_DIR'}.`,
    );
  await print(`Deleted ${id}\n`);
}
