import {getSystemErrorMessage} from 'node:util';
import {DAY, HOUR} from '../../../zero-schema/automation/workflow/workflow.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {notify} from '../../core/accounts/notices.ts';
import type {Feature} from '../../core/feature.ts';
import {defineTask} from '../../core/jobs/task.ts';
import type {Services} from '../../core/services.ts';
import {ensureBackup} from './scheduled.ts';

/** A backup is of the whole Winnow, so workflows that end close together share one. */
const FRESH_FOR = 6 * HOUR;
const FAILED = 'The scheduled backup failed.';

function inWords(error: unknown): string {
  const {errno, path, message = ''} = Object(error) as NodeJS.ErrnoException;
  return errno ? `The system said “${getSystemErrorMessage(errno)}”${path ? ` of ${path}` : ''}.` : message;
}

/** Owners hear of a failure at most once a day. */
async function backUpOrTell({settings, sql, log}: Services, maxAge: number): ReturnType<typeof ensureBackup> {
  try {
    return await ensureBackup(settings, Date.now() - maxAge);
  } catch (err) {
    log.error({err}, 'the scheduled backup failed');
    const owners = await sql<{userId: string; workspaceId: string}[]>`
      select id as "userId", workspace_id as "workspaceId" from members m
      where role = 'owner' and not exists (
        select from notices where user_id = m.id and starts_with(text, ${FAILED}) and created_at > now() - interval '1 day')`;
    const text = `${FAILED} ${inWords(err)}`;
    for (const owner of owners) await notify(sql, {...owner, text});
    throw new Refusal('conflict', `${FAILED} Owners have been told why.`);
  }
}

/** It looks every hour, so that a machine which is off at night is backed up too. */
export const dailyBackup = defineTask({
  name: 'daily-backup',
  schedule: '47 * * * *',
  attempts: 1,
  lane: 'workflow',
  async run(_: unknown, {services}) {
    const used = await services.sql`select from workspaces where created_at < now() - interval '1 hour' limit 1`;
    if (services.settings.WINNOW_BACKUP_DAYS > 0 && used.length > 0) await backUpOrTell(services, DAY - HOUR / 2);
  },
});

export const backups: Feature = {
  tasks: [dailyBackup],
  async backUp(services) {
    if (services.settings.WINNOW_BACKUP_DAYS === 0) return 'Scheduled backups are switched off.';
    const {at, isNew} = await backUpOrTell(services, FRESH_FOR);
    const time = new Date(at).toISOString().slice(11, 16);
    return isNew
      ? 'Backed up the whole of Winnow, and tested a restore.'
      : `The last tested backup is from ${time} UTC.`;
  },
};
