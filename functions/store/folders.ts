/** The folders of the store that the bot uses. On AWS its role may touch no other. */
export const BOT_FOLDERS = [
  'playbacks',
  'members',
  'challenges',
  'sign-ups',
  'servers',
  'duels',
  'records',
  'settings',
  'schedules',
  'presence',
  'damaged',
];

/** A data folder can hold other things too, such as a disk's lost+found. Those are never touched. */
export const OWN_FOLDERS = [...BOT_FOLDERS, 'results'];
