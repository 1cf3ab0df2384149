import { type APIActionRowComponent, type APIButtonComponent, ButtonStyle, ComponentType } from 'discord.js';

export type ButtonRow = APIActionRowComponent<APIButtonComponent>;

export interface Button {
  label: string;
  /** Its first word routes a press. */
  id: string;
  look?: 'Primary' | 'Secondary' | 'Danger';
}

/** One row, or none for no buttons. */
export function buttonRows(buttons: Button[]): ButtonRow[] {
  const components = buttons.map(({ label, id, look = 'Secondary' }): APIButtonComponent => ({
    type: ComponentType.Button,
    style: ButtonStyle[look],
    label,
    custom_id: id,
  }));
  return components.length > 0 ? [{ type: ComponentType.ActionRow, components }] : [];
}
