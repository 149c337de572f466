import {counted} from '../../../zero-schema/core/words.ts';
import type {Column} from '../../../zero-schema/schema.ts';
import type {Condition, RowOutcome, Status} from '../../../zero-schema/sheets/filters/filter.ts';

export const STATUS_LABELS: Record<Status, string> = {
  missing: 'Missing',
  review: 'To review',
  errors: 'Errors',
  'no-data': 'No data',
  finalized: 'Finalized',
  context: 'Has context',
  'by-rule': 'By rule',
};

export const STATUS_MEANINGS: Partial<Record<Status, string>> = {
  review: 'Rows with suggestions that nobody has decided on',
  'by-rule': 'Rows with a value that a rule accepted and nobody has checked',
  errors: 'Unsettled rows where a search failed, even if another found something',
};

export const OUTCOME_LABELS: Record<RowOutcome, string> = {
  found: 'Found something',
  nothing: 'Found nothing',
  errors: 'Ended in an error',
  untried: 'Not tried',
};

export const columnName = (columns: readonly Column[], columnId: string): string =>
  columns.find(({id}) => id === columnId)?.name ?? 'A deleted column';

function rangeWords({min = '', max = ''}: {min?: string | number; max?: string | number}): string {
  if (min !== '' && max !== '') return `${min} to ${max}`;
  return max === '' ? `from ${min}` : `up to ${max}`;
}

export function conditionWords(
  condition: Condition,
  columns: readonly Column[],
  nameOf: (userId: string) => string,
): string {
  const column = 'columnId' in condition ? columnName(columns, condition.columnId) : '';
  switch (condition.kind) {
    case 'status':
      return STATUS_LABELS[condition.is];
    case 'outcome':
      return `${OUTCOME_LABELS[condition.is]}${condition.batchId ? ' in that fire' : ''}`;
    case 'pending':
      return `Pending items ${rangeWords(condition)}`;
    case 'assignee':
      return `Assigned to ${condition.userId ? nameOf(condition.userId) : 'nobody'}`;
    case 'missing':
    case 'filled':
      return `${column} is ${condition.kind}`;
    case 'contains':
      return `${column} ${condition.not ? 'does not contain' : 'contains'} “${condition.text}”`;
    case 'range':
      return `${column} ${rangeWords(condition)}`;
    case 'values': {
      const values = condition.values.map(value => value || 'empty');
      const listed = values.length > 3 ? `one of ${values.length} values` : values.join(' or ');
      return `${column} is ${condition.not ? 'not ' : ''}${listed}`;
    }
    case 'search':
      return `Search for “${condition.text}”`;
    case 'records':
      return `${condition.not ? 'All but ' : ''}${counted(condition.ids.length, 'chosen record')}`;
  }
}
