import {globSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import * as v from 'valibot';
import {parse} from 'yaml';
import type {Skill} from '../../../zero-schema/automation/chat/verbs.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {PackKey} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import {packageRoot} from '../../core/paths.js';
import {stemsOf} from './words.ts';

const FrontMatter = v.object({name: PackKey, description: v.pipe(v.string(), v.trim(), v.minLength(1))});

function frontMatterOf(markdown: string): unknown {
  try {
    return parse(/^\s*---\r?\n(.*?)\r?\n---/s.exec(markdown)?.[1] ?? '', {logLevel: 'error'});
  } catch {
    return undefined;
  }
}

export function readSkill(markdown: string, origin: Skill['origin']): Skill {
  const parsed = v.safeParse(FrontMatter, frontMatterOf(markdown));
  if (parsed.success) return {...parsed.output, markdown, origin};
  throw new Refusal(
    'invalid',
    'A skill begins with front matter between two --- lines: a name (lower-case words and hyphens) and a description.',
  );
}

export async function getSkills(sql: Sql, workspaceId: string): Promise<Skill[]> {
  const folder = join(packageRoot, 'skills');
  const builtIn = globSync('*.md', {cwd: folder})
    .sort()
    .map(file => readSkill(readFileSync(join(folder, file), 'utf8'), 'built-in'));
  const stored = await sql<{name: string; markdown: string}[]>`
    select name, markdown from chat_skills where workspace_id = ${workspaceId} order by name`;
  const own = stored.map(({name, markdown}) =>
    readSkill(markdown, builtIn.some(skill => skill.name === name) ? 'edited' : 'own'),
  );
  return [...new Map([...builtIn, ...own].map(skill => [skill.name, skill])).values()];
}

export async function getReminders(sql: Sql, workspaceId: string): Promise<string> {
  const [row] = await sql<{text: string}[]>`select text from chat_reminders where workspace_id = ${workspaceId}`;
  return row?.text ?? '';
}

/** A skill applies when the turn shares two telling words with its name and description. */
export function skillsFor(said: string, skills: readonly Skill[]): Skill[] {
  const spoken = stemsOf(said);
  return skills.filter(({name, description}) => stemsOf(`${name} ${description}`).intersection(spoken).size >= 2);
}
