// Screens register their keys only while they are shown, so the whole list has to be read from their source.
import {parseAst} from 'rolldown/parseAst';

export type KeyLine = {label: string; keys: string[]};
export type FoundKeys = {lines: KeyLine[]; computed: number};

type Node = {type: string; [field: string]: unknown};

const isNode = (value: unknown): value is Node => typeof value === 'object' && value !== null && 'type' in value;
const nodesIn = (value: unknown): Node[] => [value].flat().filter(isNode);
const nameOf = (value: unknown): unknown => (isNode(value) && value.type === 'Identifier' ? value.name : undefined);

function* walk(node: Node, enters: (node: Node) => boolean): Generator<Node> {
  yield node;
  if (enters(node)) for (const child of Object.values(node).flatMap(nodesIn)) yield* walk(child, enters);
}

/** A local helper such as `onRow(label, key, run)`. */
function isBuilder(node: Node): boolean {
  if (node.type !== 'VariableDeclarator' || !isNode(node.init)) return false;
  const [first, second] = nodesIn(node.init.params).map(nameOf);
  return first === 'label' && ['key', 'keys', 'name'].includes(String(second));
}

/** The texts of a string or a list of strings, or null if the program works them out as it runs. */
function textsOf(value: unknown): string[] | null {
  if (!isNode(value)) return null;
  const parts = value.type === 'ArrayExpression' ? nodesIn(value.elements) : [value];
  const texts = parts.flatMap(part => (part.type === 'Literal' && typeof part.value === 'string' ? [part.value] : []));
  return texts.length === parts.length ? texts : null;
}

function labelAndKeys(node: Node, builders: ReadonlySet<unknown>): unknown[] {
  if (node.type === 'CallExpression' && builders.has(nameOf(node.callee))) return nodesIn(node.arguments);
  if (node.type !== 'ObjectExpression') return [];
  return ['label', 'keys'].map(name => nodesIn(node.properties).find(({key}) => nameOf(key) === name)?.value);
}

export function readKeys(source: string, lang: 'ts' | 'tsx'): FoundKeys {
  const nodes = nodesIn(parseAst(source, {lang})).flatMap(root => [...walk(root, node => !isBuilder(node))]);
  const builders = new Set(nodes.filter(isBuilder).map(({id}) => nameOf(id)));
  const found: FoundKeys = {lines: [], computed: 0};
  for (const [labelNode, keysNode] of nodes.map(node => labelAndKeys(node, builders))) {
    if (!labelNode || !keysNode) continue;
    const [label] = textsOf(labelNode) ?? [];
    const keys = textsOf(keysNode);
    if (label === undefined || !keys) found.computed += 1;
    else if (label && keys.length > 0) found.lines.push({label, keys});
  }
  return found;
}
