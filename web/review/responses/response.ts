import type {PromptResponse} from '../../../zero-schema/enrich/prompts/answers.ts';
import type {Flag} from '../../../zero-schema/enrich/prompts/tables.ts';
import type {Finding, Fire, Item} from '../../../zero-schema/schema.ts';
import type {Tone} from '../../core/widgets/chip.tsx';

export type ShownResponse = PromptResponse & {fire?: Fire; item?: Item & {finding?: Finding}};

export const FLAG_LOOKS: Record<Flag, {words: string; tone: Tone}> = {
  good: {words: 'Good', tone: 'green'},
  partial: {words: 'Partial', tone: 'amber'},
  wrong: {words: 'Wrong', tone: 'red'},
  'needs-rerun': {words: 'Needs rerun', tone: 'amber'},
  'needs-human': {words: 'Needs a human', tone: 'amber'},
};
