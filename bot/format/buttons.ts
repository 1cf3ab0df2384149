import {
  type APIActionRowComponent,
  type APIButtonComponent,
  type APIUserSelectComponent,
  ButtonStyle,
  ComponentType,
} from 'discord.js';

export type ButtonRow = APIActionRowComponent<APIButtonComponent>;

export interface Button {
  label: string;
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

export function memberMenuRow(id: string): APIActionRowComponent<APIUserSelectComponent> {
  return {
    type: ComponentType.ActionRow,
    components: [{ type: ComponentType.UserSelect, custom_id: id, max_values: 25 }],
  };
}
