import type {ReactNode} from 'react';
import {useLocation} from 'wouter';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';

export function WorkflowButton(): ReactNode {
  const {sheet} = useSheet();
  const [path, navigate] = useLocation();
  const isOpen = path.endsWith('/workflow');
  const toggle = (): void => navigate(`/sheets/${sheet.id}${isOpen ? '' : '/workflow'}${location.search}`);
  const isList = sheet.kind === 'list';
  useCommands([{label: 'Open the workflow', group: 'Sheet', disabled: isOpen || !isList, run: toggle}]);
  return (
    isList && (
      <Button look={isOpen ? 'active' : undefined} aria-pressed={isOpen} onClick={toggle}>
        Workflow
      </Button>
    )
  );
}
