import type {Baseline, PlanStep} from '../../../zero-schema/automation/workflow/workflow.ts';
import {CATALOGUE, CONNECTOR_IDS} from '../../../zero-schema/catalogue.ts';
import {SETUP_WORDS, setupNeed} from '../../../zero-schema/enrich/fires/readiness.ts';
import {ACCEPTED_ITEMS, SITE_TEXT, tokensIn} from '../../../zero-schema/enrich/fires/templates.ts';
import {type Column, zql} from '../../../zero-schema/schema.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {columnNamed} from '../../../zero-schema/sheets/targets/binding.ts';
import {bundleKeyOf, type Pack, type Step} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Work} from '../../core/database/transaction.ts';
import {issueIdOf, type ObservedIssue, settleAll} from './issues.ts';
import {type Outline, targetOf} from './look.ts';
import {type Conclusion, look, type Turn, within} from './turn.ts';

/** `blocks` are the plan's steps that cannot run until it is mended. */
export type Drift = ObservedIssue & {blocks?: string[]};
type Use = {columnId: string; by: string; step?: PlanStep};

export const baselineOf = ({columns, setup}: Pick<Outline, 'columns' | 'setup'>): Baseline => ({
  columns: columns.map(({id, name, type}) => ({id, name, type})),
  ready: CONNECTOR_IDS.filter(connector => !setupNeed(connector, setup)),
});

const columnsIn = (filter: Filter): string[] => filter.flatMap(each => ('columnId' in each ? each.columnId : []));

function inputsOf({sheet}: Outline, {identity}: Pack, steps: readonly Step[]): {ids: string[]; names: string[]} {
  const tokens = steps.flatMap(step => [
    ...CATALOGUE[step.connector].needs,
    ...Object.values(step.params).flatMap(tokensIn),
  ]);
  const inputs = {ids: [] as string[], names: [] as string[]};
  for (const token of new Set(tokens)) {
    const role = token === 'domain' || token.toLowerCase() === SITE_TEXT ? 'website' : token;
    if (role === 'name' || role === 'website') {
      const [own, id] = [identity[role], sheet[`${role}ColumnId`]];
      if (own) inputs.names.push(own);
      else if (id) inputs.ids.push(id);
    } else if (token.toLowerCase() !== ACCEPTED_ITEMS) inputs.names.push(token);
  }
  return inputs;
}

function switchOff(sheetId: string, step: PlanStep, title: string): Drift {
  const calls = [{verb: 'workflow.adjust_step', args: {sheetId, stepId: step.id, enabled: false}}];
  return {
    key: `step ${step.id} ${title}`,
    title,
    detail: 'The step cannot run.',
    remedy: 'Switch the step off',
    calls,
    ask: 'It changes the approved plan.',
    blocks: [step.id],
  };
}

function followRename(sheetId: string, step: PlanStep, pack: Pack, old: string, column: Column): Drift {
  const renamed = (template: string): string =>
    template.replace(/\{\{([^{}]+)\}\}/g, (whole, token: string) =>
      token.trim() === old ? `{{${column.name}}}` : whole,
    );
  const steps = pack.steps.map(each => ({
    ...each,
    params: Object.fromEntries(Object.entries(each.params).map(([name, template]) => [name, renamed(template)])),
  }));
  const identity = {...pack.identity};
  for (const role of ['name', 'website'] as const) if (identity[role] === old) identity[role] = column.name;
  return {
    key: `renamed ${pack.key} ${old}`,
    title: `${pack.name} reads “${old}”, which is now “${column.name}”`,
    detail: 'Its templates name a column that was renamed.',
    remedy: 'Use the new name',
    calls: [{verb: 'pack.save', args: {sheetId, pack: {...pack, steps, identity}}}],
    blocks: [step.id],
  };
}

function columnDrift(column: Column, uses: Use[], was: Column['type'] | undefined): Drift[] {
  const {id: columnId, name, type, archivedAt} = column;
  const shared = {
    detail: `It is used by ${[...new Set(uses.map(({by}) => by))].join(', ')}.`,
    ask: 'Somebody may have meant it.',
  };
  if (archivedAt !== null) {
    const blocks = uses.flatMap(({step}) => step?.id ?? []);
    return [
      {
        ...shared,
        blocks,
        key: `deleted ${columnId}`,
        title: `The column “${name}” was deleted`,
        remedy: 'Restore the column',
        calls: [{verb: 'column.restore', args: {columnId}}],
      },
    ];
  }
  if (!was || was === type) return [];
  return [
    {
      ...shared,
      key: `retyped ${columnId} ${type}`,
      title: `The column “${name}” changed from ${was} to ${type}`,
      remedy: `Make it ${was} again`,
      calls: [{verb: 'column.update', args: {columnId, type: was}}],
    },
  ];
}

export async function findDrift({tx}: Work, outline: Outline): Promise<Drift[]> {
  const {workflow, sheet, columns, setup, planned} = outline;
  const {id: sheetId, baseline} = workflow;
  const everyColumn = await tx.run(zql.columns.where('sheetId', sheetId));
  const columnOnceNamed = (name: string): Column | undefined => {
    const former = baseline.columns.findLast(each => each.name === name);
    return (
      columnNamed(columns, name) ?? everyColumn.find(({id}) => id === former?.id) ?? columnNamed(everyColumn, name)
    );
  };
  const packsOf = (step: PlanStep): Pack[] => planned.filter(pack => bundleKeyOf(pack) === step.bundleKey);
  const found: Drift[] = [];
  const uses: Use[] = workflow.goals.map(({columnId}) => ({columnId, by: 'a goal'}));
  for (const columnId of workflow.constraints.flatMap(({rows = []}) => columnsIn(rows)))
    uses.push({columnId, by: 'a constraint'});
  for (const pack of outline.packs.filter(each => sheet.targets[each.key] && !planned.includes(each))) {
    for (const name of inputsOf(outline, pack, pack.steps).names)
      uses.push({columnId: columnOnceNamed(name)?.id ?? '', by: `the template of ${pack.name}`});
  }

  for (const [place, step] of workflow.steps.entries()) {
    if (!step.enabled) continue;
    if (packsOf(step).length === 0)
      found.push(switchOff(sheetId, step, `The pack “${step.bundleKey}” no longer exists`));
    for (const pack of packsOf(step)) {
      const chain = pack.steps.filter(each => each.inChain);
      // A connector may wait for a column that the sheet does not have yet, so long as another can fire.
      const unknown = chain.map(each => inputsOf(outline, pack, [each]).names.find(name => !columnOnceNamed(name)));
      if (unknown[0] && unknown.every(Boolean))
        found.push(switchOff(sheetId, step, `${pack.name} reads “${unknown[0]}”, and no column has that name`));
      const {ids, names} = inputsOf(outline, pack, chain);
      for (const name of names) {
        const column = columnOnceNamed(name);
        if (column) ids.push(column.id);
        if (column?.archivedAt === null && !columnNamed(columns, name))
          found.push(followRename(sheetId, step, pack, name, column));
      }
      for (const columnId of [...ids, ...columnsIn(step.filter), sheet.targets[pack.key] ?? ''])
        uses.push({columnId, by: `the step ${pack.name}`, step});
      const feeds = (other: Pack): boolean => other !== pack && ids.includes(targetOf(outline, other) ?? '');
      const feeder = workflow.steps.findLast(
        (other, at) => at > place && other.enabled && other.mode === 'fill' && packsOf(other).some(feeds),
      );
      if (feeder) {
        found.push({
          key: `order ${step.bundleKey} ${feeder.bundleKey}`,
          title: `The step “${step.bundleKey}” runs before its input`,
          detail: `It reads a column that the later step “${feeder.bundleKey}” fills.`,
          remedy: 'Run that step first',
          calls: [{verb: 'workflow.adjust_step', args: {sheetId, stepId: feeder.id, place}}],
        });
      }
    }
  }

  for (const {connector} of planned.flatMap(pack => pack.steps.filter(step => step.inChain))) {
    const need = baseline.ready.includes(connector) && setupNeed(connector, setup);
    const {label, account} = CATALOGUE[connector];
    if (need)
      found.push({
        key: `setup ${account}`,
        title: `${label} now ${SETUP_WORDS[need].sentence}`,
        detail: 'It could fire when the plan was approved.',
        remedy: 'I will set it up under Connectors',
        ask: 'Only an owner can set it up.',
      });
  }
  for (const {name, shared, definition} of await tx.run(zql.views.where('sheetId', sheetId))) {
    for (const columnId of [...columnsIn(definition.filter), ...definition.sort.map(each => each.columnId)])
      uses.push({columnId, by: shared ? `the view ${name}` : 'a personal view'});
  }
  const savedExports = await tx.run(zql.exportProfiles.where('sheetId', sheetId).where('archivedAt', 'IS', null));
  const {publish} = workflow.settings;
  if (publish && !savedExports.some(({name}) => name === publish)) {
    found.push({
      key: `unpublished ${publish}`,
      title: `The export “${publish}” no longer exists`,
      detail: 'The Finalizer publishes it.',
      remedy: 'Stop publishing',
      ask: 'It changes the settings.',
      calls: [{verb: 'workflow.save', args: {sheetId, settings: {publish: null}}}],
    });
  }
  for (const {name, definition} of savedExports) {
    const written = definition.columnIds ?? [];
    const kept = written.filter(id => columns.some(column => column.id === id));
    const isNeeded = (id: string): boolean => kept.length === 0 || uses.some(({columnId}) => columnId === id);
    const dropped = written.filter(id => !kept.includes(id) && !isNeeded(id));
    for (const columnId of [...columnsIn(definition.filter), ...written.filter(id => !dropped.includes(id))])
      uses.push({columnId, by: `the export ${name}`});
    if (dropped.length > 0) {
      found.push({
        key: `export ${name} ${dropped}`,
        title: `The export “${name}” lists a deleted column`,
        detail: 'Nothing else reads that column.',
        remedy: 'Leave it out of the export',
        calls: [{verb: 'export_profile.save', args: {sheetId, name, definition: {...definition, columnIds: kept}}}],
      });
    }
  }
  for (const column of everyColumn) {
    const own = uses.filter(({columnId}) => columnId === column.id);
    if (own.length > 0)
      found.push(...columnDrift(column, own, baseline.columns.find(({id}) => id === column.id)?.type));
  }
  return [...new Map(found.map(each => [each.key, each])).values()];
}

/** The bundles of the steps that drift keeps from running. */
export async function stuckBundles(work: Work, outline: Outline): Promise<Set<string>> {
  const blocked = (await findDrift(work, outline)).flatMap(({blocks = []}) => blocks);
  return new Set(outline.workflow.steps.filter(({id}) => blocked.includes(id)).map(({bundleKey}) => bundleKey));
}

/** Drift is due until a review has mended it or put it to a person. */
export async function dueDrift(work: Work, outline: Outline): Promise<Drift[]> {
  const sheetId = outline.sheet.id;
  const seen = await work.tx.run(
    zql.pulseIssues.where('sheetId', sheetId).where('outcome', 'IN', ['decision', 'rejected', 'fix-failed']),
  );
  return (await findDrift(work, outline)).filter(({key}) => !seen.some(({id}) => id === issueIdOf(sheetId, key)));
}

export async function reviewDrift(turn: Turn): Promise<Conclusion> {
  const outline = await look(turn);
  return settleAll(turn, await within(turn, work => findDrift(work, outline)));
}
