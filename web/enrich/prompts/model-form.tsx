import {X} from 'lucide-react';
import {type ReactNode, useState} from 'react';
import {randomId} from '../../../zero-schema/core/ids.ts';
import {configureConnector} from '../../../zero-schema/enrich/connectors/verbs.ts';
import type {Protocol} from '../../../zero-schema/enrich/prompts/models.ts';
import {configureModels} from '../../../zero-schema/enrich/prompts/verbs.ts';
import type {ConnectorAccount, RowOf} from '../../../zero-schema/schema.ts';
import {post} from '../../core/sync/api.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Choice, Problem, SelectField, TextField} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';

const PROTOCOL_OPTIONS = [
  {value: 'anthropic', label: 'Anthropic'},
  {value: 'openai', label: 'OpenAI-compatible'},
] as const;

const PRESETS: {label: string; protocol: Protocol; address: string}[] = [
  {label: 'Anthropic', protocol: 'anthropic', address: 'https://api.anthropic.com'},
  {label: 'OpenAI', protocol: 'openai', address: 'https://api.openai.com'},
  {label: 'Ollama', protocol: 'openai', address: 'http://127.0.0.1:11434'},
  {label: 'Ollama, from Docker', protocol: 'openai', address: 'http://host.docker.internal:11434'},
  {label: 'llama.cpp', protocol: 'openai', address: 'http://127.0.0.1:8080'},
];

type Line = {key: string; id: string; inputPrice: string; outputPrice: string};
const blankLine = (): Line => ({key: randomId(), id: '', inputPrice: '', outputPrice: ''});

function ModelLines({lines, onChange}: {lines: Line[]; onChange(lines: Line[]): void}): ReactNode {
  return lines.map((line, index) => {
    const field = (name: keyof Line, label: string): ReactNode => (
      <TextField
        label={label}
        value={line[name]}
        {...(name === 'id' ? {required: true} : {type: 'number', min: 0, step: 'any', placeholder: '0'})}
        onChange={({target}) => onChange(lines.with(index, {...line, [name]: target.value}))}
      />
    );
    return (
      <div key={line.key} className="step-fields">
        {field('id', index === 0 ? 'Model id (the default)' : 'Model id')}
        {field('inputPrice', '$ per million tokens in')}
        {field('outputPrice', '$ per million tokens out')}
        <Button
          look="quiet"
          aria-label={`Remove model ${index + 1}`}
          onClick={() => onChange(lines.toSpliced(index, 1))}
        >
          <X size={14} />
        </Button>
      </div>
    );
  });
}

type Props = {settings: RowOf<'modelSettings'> | undefined; account: ConnectorAccount | undefined; fromServer: boolean};

export function ModelForm({settings, account, fromServer}: Props): ReactNode {
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [server, setServer] = useState({protocol: settings?.protocol ?? 'anthropic', address: account?.baseUrl ?? ''});
  const [key, setKey] = useState('');
  const [keepKey, setKeepKey] = useState(false);
  const [outcome, setOutcome] = useState('');
  const [lines, setLines] = useState<Line[]>(
    () =>
      settings?.models.map(({id, inputPrice, outputPrice}) => ({
        key: id,
        id,
        inputPrice: `${inputPrice}`,
        outputPrice: `${outputPrice}`,
      })) ?? [blankLine()],
  );
  const moves = URL.parse(server.address)?.origin !== URL.parse(account?.baseUrl ?? '')?.origin;

  async function save(thenTest: boolean): Promise<void> {
    setOutcome('');
    const models = lines.map(line => ({
      id: line.id,
      inputPrice: Number(line.inputPrice),
      outputPrice: Number(line.outputPrice),
    }));
    const forgets = moves && !keepKey ? null : undefined;
    await call(configureConnector, {account: 'model', baseUrl: server.address || null, key: key || forgets, keepKey});
    setKey('');
    await call(configureModels, {protocol: server.protocol, models});
    setOutcome('Saved.');
    if (!thenTest) return;
    const {modelId, text} = await (await post('/models/test', {})).json();
    setOutcome(`Saved. ${modelId} answered: ${text}`);
  }

  return (
    <form
      className="stack"
      onSubmit={event => {
        event.preventDefault();
        const {submitter} = event.nativeEvent as SubmitEvent;
        void attempt(() => save(submitter?.getAttribute('name') === 'test'));
      }}
    >
      <div className="row wrap">
        <span className="muted">Start from</span>
        {PRESETS.map(({label, ...preset}) => (
          <Button key={label} onClick={() => setServer(preset)}>
            {label}
          </Button>
        ))}
      </div>
      <div className="step-fields">
        <SelectField
          label="Protocol"
          value={server.protocol}
          options={PROTOCOL_OPTIONS}
          onChange={protocol => setServer({...server, protocol})}
        />
        <TextField
          label="Address"
          required={!fromServer && lines.length > 0}
          placeholder={fromServer ? 'From the server’s MODEL_BASE_URL' : undefined}
          value={server.address}
          onChange={({target}) => setServer({...server, address: target.value})}
        />
        <TextField
          label="Key"
          type="password"
          autoComplete="new-password"
          placeholder={account?.hasKey ? 'Stored. Type another to replace it' : 'None for a local server'}
          value={key}
          onChange={({target}) => setKey(target.value)}
        />
      </div>
      {moves && account?.hasKey && !key && (
        <Choice checked={keepKey} onChange={({target}) => setKeepKey(target.checked)}>
          Send the stored key to this new address. Otherwise it is forgotten.
        </Choice>
      )}
      <ModelLines lines={lines} onChange={setLines} />
      <div className="row">
        <Button onClick={() => setLines([...lines, blankLine()])}>Add a model</Button>
        {account?.hasKey && (
          <Button
            disabled={busy}
            onClick={() => attempt(() => call(configureConnector, {account: 'model', key: null}))}
          >
            Remove the key
          </Button>
        )}
        <output className="grow">{busy ? 'Working…' : outcome}</output>
        <Button type="submit" look="primary" disabled={busy}>
          Save
        </Button>
        <Button type="submit" name="test" disabled={busy || lines.length === 0}>
          Save and test
        </Button>
      </div>
      <Problem>{problem}</Problem>
    </form>
  );
}
