import {type ReactNode, useState} from 'react';
import {setDigestWebhook} from '../../../zero-schema/review/digests/verbs.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem, TextField} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';

export function WebhookDialog({isSet, onClose}: {isSet: boolean; onClose(): void}): ReactNode {
  const sheetId = useSheet().sheet.id;
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [address, setAddress] = useState('');
  const store = (url: string | null) => () => attempt(() => call(setDigestWebhook, {sheetId, url}).then(onClose));
  return (
    <Dialog title="This sheet’s webhook" onClose={onClose}>
      <p>Slack, and chat services like it, give a channel an address that takes messages. It is stored encrypted.</p>
      <TextField
        label="Webhook address"
        autoComplete="off"
        placeholder={isSet ? 'Set, and hidden' : 'https://'}
        value={address}
        onChange={({target}) => setAddress(target.value)}
      />
      <Problem>{problem}</Problem>
      <div className="row end">
        {isSet && <Button onClick={store(null)}>Remove it</Button>}
        <Button look="primary" disabled={busy || !address.trim()} onClick={store(address.trim())}>
          Save the webhook
        </Button>
      </div>
    </Dialog>
  );
}
