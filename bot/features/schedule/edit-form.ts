import type { FilledForm, FormSpec } from '../../discord/forms.js';
import { MAX_TOURNAMENT_NAME_LENGTH } from '../tournaments/naming.js';
import { OPENS_HOURS, type TypedChoices } from './choices.js';
import { SCHEDULE_BUTTONS } from './list.js';
import type { WeeklySchedule } from './schedule.js';
import { dayName, WEEKDAYS, writeTimeOfDay } from './weekly-time.js';

export const MAX_TYPED = { time: 20, zone: 100 };

export function scheduleForm(schedule: WeeklySchedule): FormSpec {
  const { name, day, zone, opens } = schedule;
  const days = WEEKDAYS.map((value) => ({ value, label: dayName(value) }));
  const boxes = [
    {
      name: 'time',
      label: 'Time',
      hint: 'Like 20:00 or 8pm',
      value: writeTimeOfDay(schedule),
      maxLength: MAX_TYPED.time,
    },
    { name: 'zone', label: 'Time zone', hint: 'A city or a country', value: zone, maxLength: MAX_TYPED.zone },
    {
      name: 'opens',
      label: 'Sign-up opens',
      hint: `Hours before the start, from ${OPENS_HOURS.least} to ${OPENS_HOURS.most}`,
      value: String(opens),
      maxLength: 3,
    },
  ];
  return {
    id: SCHEDULE_BUTTONS.edit.write(schedule),
    title: 'Edit the weekly tournament',
    parts: [
      { name: 'name', label: 'Name', value: name, required: true, maxLength: 2 * MAX_TOURNAMENT_NAME_LENGTH },
      { name: 'day', label: 'Day', value: day, choices: days },
      ...boxes.map((box) => ({ ...box, required: true })),
    ],
  };
}

export function typedInForm(form: FilledForm, schedule: WeeklySchedule): TypedChoices {
  return {
    name: form.get('name'),
    day: WEEKDAYS.find((day) => day === form.get('day')) ?? schedule.day,
    time: form.get('time') ?? '',
    zone: form.get('zone') ?? '',
    opens: Number(form.get('opens')),
  };
}
