import type {ReactNode} from 'react';
import {LAST_DAY, PERIOD_WORDS, PERIODS, type Schedule, WEEKDAYS} from '../../../zero-schema/core/schedule.ts';
import {SelectField} from './field.tsx';

const HOURS = Array.from({length: 24}, (_, hour) => ({value: `${hour}`, label: `${`${hour}`.padStart(2, '0')}:00`}));
const DATES = Array.from({length: LAST_DAY}, (_, at) => `Day ${at + 1}`);

type Props = {
  label: string;
  /** What having no schedule means. */
  none: string;
  value: Schedule | null;
  /** A schedule that was set through the API, and that these words cannot say. */
  custom?: string;
  disabled?: boolean;
  onChange(schedule: Schedule | null): void;
};

/** A new schedule is in the chooser's own time zone. */
export function SchedulePicker({label, none, value, custom, disabled, onChange}: Props): ReactNode {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const days = value?.every === 'week' ? WEEKDAYS : DATES;
  return (
    <fieldset className="row wrap" disabled={disabled}>
      <SelectField
        label={label}
        value={value?.every ?? (custom ? 'custom' : 'none')}
        options={[
          {value: 'none', label: none},
          ...PERIODS.map(every => ({value: every, label: PERIOD_WORDS[every]})),
          ...(custom ? [{value: 'custom', label: `By the rule “${custom}”`} as const] : []),
        ]}
        onChange={every =>
          every !== 'custom' && onChange(every === 'none' ? null : {hour: 6, timeZone: own, ...value, every, day: 1})
        }
      />
      {value && value.every !== 'day' && (
        <SelectField
          label="On"
          value={`${value.day}`}
          options={days.map((day, at) => ({value: `${at + 1}`, label: day}))}
          onChange={day => onChange({...value, day: Number(day)})}
        />
      )}
      {value && (
        <SelectField
          label="At"
          value={`${value.hour}`}
          options={HOURS}
          onChange={hour => onChange({...value, hour: Number(hour)})}
        />
      )}
      {value && value.timeZone !== own && (
        <SelectField
          label="Time zone"
          value={value.timeZone}
          options={[value.timeZone, own].map(zone => ({value: zone, label: zone.replaceAll('_', ' ')}))}
          onChange={timeZone => onChange({...value, timeZone})}
        />
      )}
    </fieldset>
  );
}
