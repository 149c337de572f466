import {type ColumnType, cellLines} from '../sheets/cell.ts';
import {fold} from './fold.ts';

export function comparable(_type: ColumnType, text: string): number | string | null {
  return fold(text).trim() || null;
}

export function valuesOf(type: ColumnType, text: string): string[] {
  const values = type === 'links' ? [...new Set(cellLines(text))] : [text.trim()];
  return values.length > 0 ? values : [''];
}
