import pTimeout from 'p-timeout';
import characters from '../../../examples/characters.txt?raw';
import session from '../../../examples/session.txt?raw';
import wizards from '../../../examples/wizards.txt?raw';
import { slashCommand } from '../../discord/command.js';
import type { Interaction } from '../../discord/interaction.js';
import { md } from '../../messages/markdown.js';
import { textFile } from '../../messages/post.js';
import type { Feature, Services } from '../feature.js';

/** The link is worth a moment's wait, and no more. */
const WAIT_FOR_THE_LINK_MS = 2000;

function howToPlay(features: Feature[]): string[] {
  const commands = features.flatMap((feature) => feature.commands);
  const textsIn = (section: string): string[] =>
    commands.flatMap(({ help }) => (help?.section === section ? help.text : []));
  return [
    ...textsIn('members'),
    '',
    ...textsIn('files'),
    textsIn('more').join(' '),
    '',
    textsIn('organisers').join(' '),
  ];
}

async function helpCommand(
  interaction: Interaction,
  features: Feature[],
  { functions, contact }: Services,
): Promise<void> {
  await interaction.defer('asker');
  // Help is needed most when something is down.
  const base = await pTimeout(functions.base(interaction.person.id), {
    milliseconds: WAIT_FOR_THE_LINK_MS,
    message: false,
  }).catch(() => undefined);

  const lines = [
    ...howToPlay(features),
    '',
    '-# Stored: your wizard and titles by your Discord id, and games’ files and results, which anyone with the link can read. `/forget` deletes yours.',
    ...(base ? [`-# Workshop: <${base}/workshop> · Privacy: <${base}/privacy>`] : []),
    md`-# Report a rude name to a moderator, and other problems to ${contact ?? 'whoever runs this bot'}`
      .markdown,
  ];
  const files = [
    textFile('wizards.txt', wizards),
    textFile('characters.txt', characters),
    textFile('session.txt', session),
  ];
  await interaction.reply({ content: lines.join('\n'), files });
}

export function helpFeature(services: Services, features: () => Feature[]): Feature {
  return {
    commands: [
      slashCommand({
        name: 'help',
        description: 'How to play, with example files',
        isPrivate: true,
        run: (interaction) => helpCommand(interaction, features(), services),
      }),
    ],
    components: [],
  };
}
