import type {ReactNode} from 'react';
import type {SourceVerdict} from '../../zero-schema/sources/model.ts';
import {inCorpus, type Source} from '../../zero-schema/sources/source.ts';
import {Chip} from '../core/widgets/chip.tsx';
import {CAUSE_WORDS, type ChipLook} from '../enrich/fires/chip-words.ts';

export const VERDICT_LOOKS: Record<SourceVerdict, ChipLook> = {
  'verified-accessible': {words: 'Verified', tone: 'green'},
  'verified-gated': {words: 'Gated', tone: 'blue'},
  thin: {words: 'Thin', tone: 'amber'},
  'title-swapped': {words: 'Title swapped', tone: 'amber'},
  unchecked: {words: 'Unchecked', tone: 'dashed'},
  dead: {words: 'Dead', tone: 'red'},
};

export function verdictLook({gate, stale, verdict, ruling, override}: Source): ChipLook {
  if (gate.checking) return {words: 'Checking…', tone: 'grey'};
  if (stale) return {words: 'Stale', tone: 'amber'};
  const {words, tone} = VERDICT_LOOKS[verdict];
  const cause = verdict === 'unchecked' && ruling?.cause ? CAUSE_WORDS[ruling.cause].toLowerCase() : undefined;
  return {tone, words: [words, override ? 'by hand' : cause].filter(Boolean).join(' · ')};
}

export function statusLook(source: Source): ChipLook {
  const {status, gate} = source;
  if (status === 'promoted') {
    return inCorpus(source) ? {words: '✓ In corpus', tone: 'green'} : {words: 'Held back', tone: 'amber'};
  }
  if (status === 'rejected') return {words: 'Rejected', tone: 'red'};
  if (status === 'archived') return {words: 'Archived', tone: 'grey'};
  if (gate.flag) return {words: 'Rejected before', tone: 'amber'};
  return gate.origin === 'ai-take' ? {words: 'AI’s prose only', tone: 'dashed'} : {words: 'To decide', tone: 'outline'};
}

export const LookChip = ({look}: {look: ChipLook}): ReactNode => <Chip tone={look.tone}>{look.words}</Chip>;
