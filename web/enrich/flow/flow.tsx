import './flow.css';
import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useState} from 'react';
import {Link, useLocation, useParams} from 'wouter';
import {isPromptPack} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {type StepScreen, useStepLink} from '../../sheets/records/step-link.ts';
import {useViewState} from '../../sheets/records/view-state.ts';

type FlowStep = {screen: StepScreen; label: string};

/** The pack that the Flow is about: that of my active fire or the one I chose, whichever came later. */
function useFlowKey(): string | null {
  const {sheet} = useSheet();
  const [{bundleKey: chosen}] = useViewState();
  const [active] = useQuery(queries.batches.active({sheetId: sheet.id}));
  const [choice, setChoice] = useState({key: chosen, at: Date.now()});
  if (choice.key !== chosen) setChoice({key: chosen, at: Date.now()});
  return active && (chosen === null || active.createdAt > choice.at) ? active.bundleKey : chosen;
}

function Steps(): ReactNode {
  const {packs, bundle} = useSheet();
  const {screen = ''} = useParams<{screen?: string}>();
  const [, navigate] = useLocation();
  const linkTo = useStepLink();
  const followed = useFlowKey();
  const [{bundleKey: chosen}] = useViewState();
  // Firing a connector from beside a response does not lead away from the prompt.
  const isPromptsScreen = ['compose', 'request', 'responses'].includes(screen);
  const staysOnPrompt = (isPromptsScreen || screen === '') && chosen !== null && bundle.packs.some(isPromptPack);
  const key = staysOnPrompt ? bundle.key : followed;
  const followsPrompt =
    ['collect', 'promote'].includes(screen) && packs.some(pack => pack.key === key && isPromptPack(pack));
  const isShown = isPromptsScreen || staysOnPrompt || followsPrompt;
  const steps: FlowStep[] = [
    {screen: 'collect', label: 'Collect'},
    {screen: 'compose', label: 'Compose'},
    {screen: 'request', label: 'Request'},
    {screen: 'responses', label: 'Responses'},
    {screen: 'promote', label: 'Promote'},
  ];
  useCommands(
    steps.map((step, index) => ({
      label: `Go to step ${index + 1}: ${step.label}`,
      group: 'Flow',
      keys: [`alt+${index + 1}`],
      disabled: !isShown,
      run: () => navigate(linkTo(step.screen, key)),
    })),
  );
  if (!isShown) return null;
  return (
    <nav className="flow" aria-label="Flow">
      {steps.map((step, index) => (
        <Link
          key={step.label}
          href={linkTo(step.screen, key)}
          title={`Alt ${index + 1}`}
          aria-current={step.screen === screen ? 'step' : undefined}
        >
          {index + 1} {step.label}
        </Link>
      ))}
    </nav>
  );
}

/** The five steps of a prompt, shown only while somebody works on one. */
export const Flow = (): ReactNode => useSheet().sheet.kind === 'list' && <Steps />;
