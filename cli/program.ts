import { Command, InvalidArgumentError } from 'commander';
import { MAX_NUMBER } from '../core/limits.js';
import { cleanText } from '../core/text/words.js';
import { description, version } from '../package.json';
import type { DoctorFlags } from './commands/doctor.js';
import { withGameFlags } from './flags.js';

const MAX_SAMPLE = 1000 * MAX_NUMBER;

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** A channel's id, or its link. */
function channelId(text: string): string {
  const id = /^(?:https:\/\/.*\/channels\/[^/]+\/)?(\d{1,20})$/.exec(text)?.[1];
  if (id) return id;
  throw new InvalidArgumentError("Give the channel's link or its id, from Copy Link in Discord.");
}

function withPlayFlags(command: Command): Command {
  return withGameFlags(command)
    .option('--pause', 'wait for Enter after each round (default on a terminal)')
    .option('--no-pause', 'do not wait')
    .option('--quiet', 'print no rounds')
    .option('--html <file>', 'also write the result page');
}

/** A command's code is loaded when it is used, so that each starts quickly. */
function loading<Module, Args extends unknown[]>(
  load: () => Promise<Module>,
  pick: (module: Module) => (...args: Args) => Promise<void>,
): (...args: Args) => Promise<void> {
  return async (...args) => pick(await load())(...args);
}

export function createProgram(): Command {
  const program = new Command('spellbrawl')
    .description(description)
    .version(version)
    .showHelpAfterError('(add --help for usage)')
    .configureOutput({ outputError: (text, write) => write(text.split('\n').map(cleanText).join('\n')) })
    .exitOverride();

  withPlayFlags(program.command('battle').description("play a wizards' tournament"))
    .argument('<roster>', 'the file of competitors')
    .argument('[summary]', 'where to write the summary (default: print it)')
    .action(
      loading(
        () => import('./commands/battle.js'),
        ({ battle }) => battle,
      ),
    );

  withPlayFlags(program.command('session').description('play a D&D fight'))
    .argument(
      '[characters]',
      'moves and characters (default: characters.txt, with session.txt if there is one)',
    )
    .argument('[session]', 'the attacks (without it, the session is rolled)')
    .option('--out <file>', 'where to write alive.txt', 'alive.txt')
    .option(
      '--session-out <file>',
      "where to write a rolled session, or a 5e fight's log (default: rolled-session.txt, or fight.txt)",
    )
    .action(
      loading(
        () => import('./commands/session.js'),
        ({ session }) => session,
      ),
    );

  withGameFlags(
    program
      .command('odds')
      .description("work out a roster's exact chances and advice, or who wins a party's fight"),
  )
    .argument('<file>', 'a roster, or a characters file')
    .option(
      '--sample <battles>',
      'play this many battles a pairing in place of solving, or this many sessions',
      wholeNumber(1, MAX_SAMPLE),
    )
    .option('--no-advice', 'give only the chances')
    .option('--seed <text>', 'the seed for sampled pairings (default: a fixed one)')
    .action(
      loading(
        () => import('./commands/odds.js'),
        ({ oddsAction }) => oddsAction,
      ),
    );

  program
    .command('encounter')
    .description("work out a D&D fight's odds, from levels and names")
    .argument('<party>', 'like "4 at level 5", or "Fighter 5, Wizard 4"')
    .argument('[monsters]', 'like "2 Owlbears, 3 Wolves". They may also follow "vs" in the first argument')
    .option('--sample <fights>', 'play this many fights', wholeNumber(1, MAX_SAMPLE))
    .option('--seed <text>', 'the seed (default: a fixed one)')
    .option('--json', 'print one JSON object')
    .action(
      loading(
        () => import('./commands/inspect.js'),
        ({ encounterAction }) => encounterAction,
      ),
    );

  withGameFlags(program.command('check').description('tell what a file is, and list its problems'))
    .argument('<file>', 'a roster, or a characters file')
    .argument('[session]', 'a session file, to check against the characters')
    .action(
      loading(
        () => import('./commands/inspect.js'),
        ({ checkAction }) => checkAction,
      ),
    );

  program
    .command('fair')
    .description('print a roster with fair hit points')
    .argument('<roster>', 'one wizard or more, within the fair ranges')
    .option('--json', 'print one JSON object')
    .action(
      loading(
        () => import('./commands/rosters.js'),
        ({ fairAction }) => fairAction,
      ),
    );

  program
    .command('balance')
    .description('print a roster with the hit points that make its field most even')
    .argument('<roster>', 'two wizards or more')
    .option('--json', 'print one JSON object')
    .action(
      loading(
        () => import('./commands/rosters.js'),
        ({ balanceAction }) => balanceAction,
      ),
    );

  program
    .command('serve')
    .description('host the HTTP API on 127.0.0.1')
    .option('--port <port>', 'the port (default: SPELLBRAWL_PORT, or 8787)', wholeNumber(0, 65_535))
    .action(async (flags: { port?: number }) => (await import('./commands/serve.js')).serve(flags));

  program
    .command('bot')
    .description('run the Discord bot (needs DISCORD_TOKEN)')
    .action(async () => (await import('./commands/bot.js')).bot());

  program
    .command('start')
    .description('run the bot if DISCORD_TOKEN is set, or else let you play a file in your browser')
    .action(async () => (await import('./commands/start.js')).start());

  program
    .command('doctor')
    .description('check an installation: Discord, the store and the functions')
    .option('--channel <id>', 'also post, edit, react and delete in this channel', channelId)
    .option('--no-discord', 'check only the store and the functions')
    .option('--json', 'print one JSON object')
    .action(async (flags: DoctorFlags) => (await import('./commands/doctor.js')).doctor(flags));

  program
    .command('delete')
    .description('remove a stored result')
    .argument('<id>', "the result's id, or its link")
    .action(async (id: string) => (await import('./commands/delete.js')).remove(id));

  program
    .command('copy')
    .description('copy a whole store: a backup, a restore, or a move')
    .argument('<from>', 'a data folder, or s3://bucket')
    .argument('<to>', 'a folder, or s3://bucket')
    .option('--replace', 'overwrite and delete in the target, to make it an exact copy')
    .action(
      loading(
        () => import('./commands/copy.js'),
        ({ copy }) => copy,
      ),
    );

  return program;
}
