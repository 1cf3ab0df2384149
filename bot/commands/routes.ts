import { Router } from '../discord/router.js';
import { BUTTON_ACTIONS } from '../playback/controls.js';
import { FORM_PREFIXES, readForm } from './form.js';
import { helpCommand } from './help.js';
import { checkCommand, oddsCommand } from './inspect.js';
import { play, playCommand } from './play.js';
import type { Services } from './services.js';
import { pressButton, resumeCommand } from './steer.js';

/** Routes the commands that play or inspect a file, with their forms and buttons. */
export function routeFileGames(router: Router, services: Services): void {
  for (const game of ['battle', 'session'] as const)
    router.onCommand(game, (interaction, typed) => playCommand(game, interaction, typed, services));
  router.onCommand('odds', (interaction, typed) => oddsCommand(interaction, typed, services));
  router.onCommand('check', (interaction, typed) => checkCommand(interaction, typed, services));
  router.onCommand('resume', (interaction) => resumeCommand(interaction, services));
  router.onCommand('help', helpCommand);
  router.onButton(BUTTON_ACTIONS, (interaction, id) => pressButton(interaction, id, services));
  router.onForm(FORM_PREFIXES, (interaction, form) => {
    const { request, files } = readForm(form);
    return play(interaction, request, () => Promise.resolve(files), services);
  });
}
