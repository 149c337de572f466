import {expect, test} from 'vitest';
import {answerCard, sendChat} from '../../../zero-schema/automation/chat/verbs.ts';
import {accept} from '../../../zero-schema/review/triage/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {setCells} from '../../../zero-schema/sheets/editing/verbs.ts';
import {startBulkApp} from '../../enrich/batches/testing/bulk-app.ts';
import {listOf} from '../../enrich/batches/testing/paid-search.ts';

const {scene, db, rest} = await startBulkApp();

const cardsOf = (turnId: string) => db.run(zql.chatCards.where('turnId', turnId).orderBy('position', 'asc'));

test('a card spends no more than it promised: after rows are added, a new card asks again', async () => {
  const {owner, aim, sheetId, fire, idOf, columnId, search} = await scene(listOf({Hit: 2}));
  await owner.call(accept, {itemId: (await fire(idOf('Hit 1'), 'serpapi', 'mention')).items[0]?.id ?? ''});
  const text = `/batch.start ${JSON.stringify({...aim, cap: 50})}`;
  const {turnId} = await owner.call(sendChat, {sheetId, text, place: {}});
  const [first] = await cardsOf(turnId);
  expect(first?.shown).toMatchObject({title: expect.stringMatching(/^\w+ .* 1 row\b/), cost: 'At most 1 credit'});

  const rows = [['Hit 3'], ['Hit 4'], ['Hit 5']];
  await owner.call(setCells, {sheetId, recordIds: [], columnIds: [columnId('Name')], rows});
  await owner.call(answerCard, {cardId: first?.id ?? '', confirm: true});
  const [old, second] = await cardsOf(turnId);
  expect(old).toMatchObject({state: 'refused', batchId: null});
  expect(second).toMatchObject({
    state: 'proposed',
    shown: {title: expect.stringContaining('4 rows'), cost: 'At most 4 credits'},
  });
  expect(search.requests).toHaveLength(1);

  await owner.call(answerCard, {cardId: second?.id ?? '', confirm: true});
  expect(await rest((await cardsOf(turnId))[1]?.batchId ?? '')).toMatchObject({spent: 4, cap: 4});
});
