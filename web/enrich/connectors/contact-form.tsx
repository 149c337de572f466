import {type ReactNode, useState} from 'react';
import {setContact} from '../../../zero-schema/enrich/connectors/verbs.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem, TextField} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';

export function ContactForm({saved, isOwner, onSaved}: {saved: string; isOwner: boolean; onSaved(): void}): ReactNode {
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [contact, type] = useState(saved);
  return (
    <form
      className="card padded stack tight"
      onSubmit={event => {
        event.preventDefault();
        void attempt(() => call(setContact, {contact}).then(onSaved));
      }}
    >
      <h2>Contact</h2>
      <p className="muted">Every request carries it, so that a site’s keeper can reach you. Wikidata asks for one.</p>
      <div className="row fields">
        <TextField
          label="E-mail or web address"
          value={contact}
          disabled={!isOwner}
          onChange={event => type(event.target.value)}
        />
        <Button type="submit" disabled={busy || contact === saved}>
          Save the contact
        </Button>
      </div>
      <Problem>{problem}</Problem>
    </form>
  );
}
