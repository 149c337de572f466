import {DAY} from '../../../zero-schema/automation/workflow/workflow.ts';

export const inAMonth = (): string => new Date(Date.now() + 30 * DAY).toISOString().slice(0, 10);

export const day = (time: number): string => new Date(time).toLocaleDateString(undefined, {dateStyle: 'medium'});

export const dayAndTime = (time: number): string =>
  new Date(time).toLocaleString(undefined, {dateStyle: 'medium', timeStyle: 'short'});
