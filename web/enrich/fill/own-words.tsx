import type {ReactNode} from 'react';
import {useState} from 'react';
import {keyOfName} from '../../../zero-schema/enrich/fill/offer.ts';
import type {Question} from '../../../zero-schema/enrich/packs/site-packs.ts';
import {ANSWER_TYPES, packOfQuestion, packOfTopic} from '../../../zero-schema/enrich/packs/site-packs.ts';
import {storePack} from '../../../zero-schema/enrich/packs/verbs.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';

type OwnWordsProps = {onAdded(packKey: string): void};

const ANSWER_WORDS: Record<Question['answer'], string> = {
  text: 'Text',
  date: 'A date',
  amount: 'An amount',
  'yes-no': 'Yes or no',
};

function likelyAnswer(question: string): Question['answer'] {
  if (/^\s*(?:by )?when\b|\b(?:deadline|date)\b/i.test(question)) return 'date';
  if (/\bhow (?:much|large|big)\b|\bamount\b/i.test(question)) return 'amount';
  return /^\s*(?:do|does|is|are|can|will|has|have)\b/i.test(question) ? 'yes-no' : 'text';
}

/** Saves a pack under a key that no other has. */
function useAddPack({onAdded}: OwnWordsProps): (words: string, make: (key: string) => Pack) => Promise<boolean> {
  const {packs} = useSheet();
  const {act} = useVerbs();
  return async (words, make) => {
    const stem = keyOfName(words) || 'own';
    let key = stem;
    for (let count = 2; packs.some(pack => pack.key === key || pack.bundle === key); count++) key = `${stem}-${count}`;
    const isSaved = (await act(storePack, {pack: make(key)})) !== undefined;
    if (isSaved) onAdded(key);
    return isSaved;
  };
}

export function TopicForm(props: OwnWordsProps): ReactNode {
  const add = useAddPack(props);
  const [topic, setTopic] = useState('');
  return (
    <form
      className="row"
      onSubmit={async event => {
        event.preventDefault();
        if (await add(`page about ${topic}`, key => packOfTopic(key, topic.trim()))) setTopic('');
      }}
    >
      <input
        className="input grow"
        aria-label="A page about"
        placeholder="A page about… your own words, such as volunteering"
        maxLength={100}
        value={topic}
        onChange={event => setTopic(event.target.value)}
      />
      <Button type="submit" disabled={!topic.trim()}>
        Add
      </Button>
    </form>
  );
}

export function QuestionForm(props: OwnWordsProps): ReactNode {
  const add = useAddPack(props);
  const [question, setQuestion] = useState('');
  const [chosen, setChosen] = useState<Question['answer']>();
  const answer = chosen ?? likelyAnswer(question);
  async function submit(): Promise<void> {
    const asked = question.trim();
    if (!(await add(asked, key => packOfQuestion(key, {column: asked, question: asked, answer})))) return;
    setQuestion('');
    setChosen(undefined);
  }
  return (
    <form
      className="row"
      onSubmit={event => {
        event.preventDefault();
        void submit();
      }}
    >
      <input
        className="input grow"
        aria-label="Your own question"
        placeholder="Your own question, such as: Does it fund individuals?"
        maxLength={200}
        value={question}
        onChange={event => setQuestion(event.target.value)}
      />
      <select
        className="input"
        aria-label="The answer is"
        value={answer}
        onChange={event => setChosen(ANSWER_TYPES.find(type => type === event.target.value))}
      >
        {ANSWER_TYPES.map(type => (
          <option key={type} value={type}>
            {ANSWER_WORDS[type]}
          </option>
        ))}
      </select>
      <Button type="submit" disabled={!question.trim()}>
        Add
      </Button>
    </form>
  );
}
