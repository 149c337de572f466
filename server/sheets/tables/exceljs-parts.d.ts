/** exceljs's parsers of single parts, which its own types leave out. */
declare module 'exceljs/lib/xlsx/xform/*' {
  export default class Xform<Model = unknown> {
    constructor(options?: object);
    parseStream(xml: Iterable<string>): Promise<Model>;
    /** Resolves what a parsed model refers to in other parts. */
    reconcile(model: Model, context: object): void;
  }
}

declare module 'exceljs/lib/utils/shared-formula.js' {
  const formulas: {slideFormula(formula: string, from: string, to: string): string};
  export default formulas;
}
