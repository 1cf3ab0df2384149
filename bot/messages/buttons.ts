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
  startsRow?: boolean;
}

const MAX_IN_A_ROW = 5;
export const MAX_BUTTON_ROWS = 5;

export function buttonRows(buttons: Button[]): ButtonRow[] {
  const rows: APIButtonComponent[][] = [];
  for (const { label, id, look = 'Secondary', startsRow } of buttons) {
    if (startsRow || (rows.at(-1)?.length ?? MAX_IN_A_ROW) === MAX_IN_A_ROW) rows.push([]);
    rows[rows.length - 1].push({
      type: ComponentType.Button,
      style: ButtonStyle[look],
      label,
      custom_id: id,
    });
  }
  return rows.map((components) => ({ type: ComponentType.ActionRow, components }));
}

export function memberMenuRow(id: string): APIActionRowComponent<APIUserSelectComponent> {
  return {
    type: ComponentType.ActionRow,
    components: [{ type: ComponentType.UserSelect, custom_id: id, max_values: 25 }],
  };
}
