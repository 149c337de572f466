import {PRESENCE_PATH} from '../../../zero-schema/sheets/team/presence.ts';
import type {Feature} from '../../core/feature.ts';
import {assignHandler, longAssignment} from './assign.ts';
import {mailMention} from './mail-mention.ts';
import {openPresence} from './presence.ts';
import {recordNoticeHandlers} from './record-notices.ts';

export const team: Feature = {
  handlers: [assignHandler, ...recordNoticeHandlers],
  colleagueTold: mailMention,
  longWrites: [longAssignment],
  socket: {prefix: PRESENCE_PATH, open: openPresence},
};
