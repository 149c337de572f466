import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {MenuItem} from '../../core/widgets/menu.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {useSheet} from '../records/sheet-context.ts';
import {sidePanel} from '../views/side-panel.tsx';
import {AssignDialog, assigning} from './assign-dialog.tsx';
import {wantsToComment} from './comments.tsx';
import {cellsOf} from './presence-styles.ts';

const COMMENTS = 'Comments and merged records';

function openComments(): void {
  sidePanel.set('record');
  wantsToComment.set(true);
}

export function RowMenuItems(): ReactNode {
  return (
    <>
      <MenuItem onSelect={openComments}>{COMMENTS}</MenuItem>
      <MenuItem disabled={useSheet().readOnly !== null} onSelect={() => assigning.set('selected')}>
        Assign…
      </MenuItem>
    </>
  );
}

const CORNER =
  'content:"";position:absolute;top:0;right:0;border:4px solid var(--amber);border-color:var(--amber) var(--amber) transparent transparent';

/** Folds the corner of the row number of each record that has a comment. */
function CommentMarks(): ReactNode {
  const [comments] = useQuery(queries.team.recentComments({sheetId: useSheet().sheet.id}));
  const recordIds = [...new Set(comments.map(comment => comment.recordId))];
  return recordIds.length > 0 && <style>{`${cellsOf(recordIds, '.number-cell')}::before{${CORNER}}`}</style>;
}

export function RowTools(): ReactNode {
  const {readOnly} = useSheet();
  const scope = useStore(assigning);
  useCommands([
    {label: COMMENTS, group: 'Together', keys: ['m', 'shift+f2'], run: openComments},
    {label: 'Assign the selected rows…', group: 'Together', disabled: !!readOnly, run: () => assigning.set('selected')},
  ]);
  return (
    <>
      <CommentMarks />
      {scope && <AssignDialog first={scope} />}
    </>
  );
}
