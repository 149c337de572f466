import {fundingOf} from '../detail-pages.ts';
import {detailsOf} from '../details.ts';
import type {Organisation} from '../organisations.ts';

type Edit = [before: string, after: string];

const NEW_LINE = 40;

const newPhone = (org: Organisation): Edit => [detailsOf(org).phone, detailsOf(org).otherPhone(NEW_LINE)];

/** By host, what a site says differently a month on, on whichever pages say it. */
const EDITS: Record<string, (org: Organisation) => Edit[]> = {
  'averlock.example': () => [
    ['and the area around it.', 'and the area around it, with or without charity status.'],
    [
      'We welcome unsolicited applications from any such group.',
      'We welcome unsolicited applications from any small group.',
    ],
  ],
  'vantorre.example': org => [[`worth ${fundingOf(org)?.size}`, 'worth up to $60,000']],
  'brackwaterhousing.example': org => [[detailsOf(org).people[0]?.name ?? '', 'Sunniva Aldercott']],
  'marrowgate.example': org => [newPhone(org)],
};

export const reworded = (org: Organisation, html: string): string =>
  (EDITS[org.host]?.(org) ?? []).reduce((text, [before, after]) => text.replaceAll(before, () => after), html);
