// What Discord refuses in a request's body.

export class ApiError extends Error {
  constructor(status, code, message) {
    super(message);
    Object.assign(this, { status, code });
  }
}

function need(condition, what) {
  if (!condition) throw new ApiError(400, 50035, `Invalid Form Body: ${what}`);
}

const within = (text, least, most) => typeof text === 'string' && text.length >= least && text.length <= most;
const MIB = 1024 * 1024;

function checkButtons(rows) {
  need(rows.length <= 5, 'more than 5 rows');
  const buttons = rows.flatMap((row) => {
    need(
      row.type === 1 && row.components.length >= 1 && row.components.length <= 5,
      'a row holds 1 to 5 buttons',
    );
    need(
      row.components.length === 1 || row.components.every(({ type }) => type === 2),
      'a menu has its row to itself',
    );
    return row.components;
  });
  for (const { type, style, label, custom_id, max_values = 1 } of buttons) {
    if (type === 5) {
      need(within(custom_id, 1, 100) && max_values <= 25, 'user menu');
      continue;
    }
    need(
      type === 2 && style >= 1 && style <= 4 && within(label, 1, 80) && within(custom_id, 1, 100),
      'button',
    );
  }
  need(new Set(buttons.map(({ custom_id }) => custom_id)).size === buttons.length, 'duplicate custom_id');
}

function checkEmbeds(embeds) {
  need(embeds.length <= 10, 'more than 10 embeds');
  const texts = embeds.flatMap(({ title = '', description = '', footer, fields = [] }) => {
    need(fields.length <= 25, 'more than 25 fields');
    return [
      [title, 256],
      [description, 4096],
      [footer?.text ?? '', 2048],
      ...fields.flatMap(({ name, value }) => [
        [name, 256],
        [value, 1024],
      ]),
    ];
  });
  need(
    texts.every(([text, most]) => text.length <= most),
    'embed text',
  );
  need(texts.reduce((sum, [text]) => sum + text.length, 0) <= 6000, 'embeds over 6000');
}

/** Below this, an id in a request is the number of a file that comes with it. */
export const FIRST_ATTACHMENT_ID = 1000;

export function checkMessage(body, files, { isEdit = false } = {}) {
  need(within(body.content ?? '', 0, 2000), 'content over 2000');
  need(body.nonce === undefined || within(String(body.nonce), 1, 25), 'nonce over 25');
  need(files.length <= 10, 'more than 10 files');
  need(
    (body.attachments ?? []).every(({ id }) => files[Number(id)] || (isEdit && id >= FIRST_ATTACHMENT_ID)),
    'attachment without a file',
  );
  checkButtons(body.components ?? []);
  checkEmbeds(body.embeds ?? []);
  const sizes = files.map(({ bytes }) => bytes.length);
  if (sizes.some((size) => size > 10 * MIB) || sizes.reduce((sum, size) => sum + size, 0) > 25 * MIB) {
    throw new ApiError(413, 40005, 'Request entity too large');
  }
  if (!isEdit && !body.content?.trim() && files.length === 0 && !body.embeds?.length) {
    throw new ApiError(400, 50006, 'Cannot send an empty message');
  }
}

function checkMenu({ custom_id, options, max_values = 1 }) {
  need(
    within(custom_id, 1, 100) && options.length >= 1 && options.length <= 25,
    'a menu has 1 to 25 options',
  );
  for (const { label, value, description = '' } of options)
    need(within(label, 1, 100) && within(value, 1, 100) && within(description, 0, 100), 'menu option');
  need(new Set(options.map(({ value }) => value)).size === options.length, 'duplicate option');
  need(options.filter((option) => option.default).length <= max_values, 'too many defaults');
}

export function checkModal({ custom_id, title, components }) {
  need(
    within(custom_id, 1, 100) && within(title, 1, 45) && components.length >= 1 && components.length <= 5,
    'modal',
  );
  need(
    new Set(components.map(({ component }) => component.custom_id)).size === components.length,
    'duplicate custom_id',
  );
  for (const { type, label, description = '', component } of components) {
    need(type === 18 && within(label, 1, 45) && within(description, 0, 100), 'label');
    if (component.type === 3) {
      checkMenu(component);
      continue;
    }
    need(
      component.type === 4 && within(component.custom_id, 1, 100) && component.label === undefined,
      'text input',
    );
    need(
      within(component.value ?? '', 0, component.max_length ?? 4000) && (component.max_length ?? 1) <= 4000,
      'text over 4000',
    );
  }
}

export function checkCommands(commands) {
  for (const command of commands) {
    const options = command.options ?? [];
    need(options.length <= 25, 'more than 25 options');
    for (const { name, description } of [command, ...options])
      need(/^[a-z0-9_-]{1,32}$/.test(name) && within(description, 1, 100), name);
    need(
      options.every(({ required }, index) => !required || index === 0 || options[index - 1].required),
      'required options come first',
    );
    checkCommands(options.filter(({ type }) => type === 1));
  }
}

export function checkThread({ name }) {
  need(within(name, 1, 100), 'thread name');
}
