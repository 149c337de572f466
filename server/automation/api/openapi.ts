import {toJsonSchema} from '@valibot/to-json-schema';
import {DossierRequestSchema} from '../../../zero-schema/review/organisation/dossier.ts';
import {ExportRequestSchema} from '../../../zero-schema/sheets/export/request.ts';
import {describeVerb, describeVerbs, type VerbDescription} from './describe-verbs.ts';
import {READ_ROUTES} from './read-routes.ts';

const json = (schema: object): object => ({content: {'application/json': {schema}}});
const text = {type: 'string'};
const inPath = (name: string): object => ({name, in: 'path', required: true, schema: text});

const responses = (description: string, content: object): object => ({
  200: {description, ...content},
  default: {description: 'A refusal or a failure.', ...json({$ref: '#/components/schemas/Error'})},
});
const RESULT = responses("The verb's result.", json({type: 'object', required: ['result'], properties: {result: {}}}));

function verbOperation({name, description, role, effect, args}: VerbDescription): object {
  const key = {
    name: 'Idempotency-Key',
    in: 'header',
    schema: text,
    description: 'A repeat with the same key changes nothing.',
  };
  return {
    operationId: name,
    summary: description,
    description: `Least role: ${role}. Effect: ${effect}.`,
    tags: [name.split('.')[0]],
    parameters: effect === 'read' ? [] : [key],
    requestBody: {required: true, ...json(args)},
    responses: RESULT,
  };
}

function readOperation(path: string, {name, description, args}: VerbDescription): object {
  const parameters = Object.entries(args.properties ?? {}).map(([parameter, schema]) => {
    if (path.includes(`:${parameter}`)) return inPath(parameter);
    return {name: parameter, in: 'query', ...(parameter === 'filter' ? json(Object(schema)) : {schema})};
  });
  return {operationId: `get.${name}`, summary: description, tags: ['reading'], parameters, responses: RESULT};
}

const FILE_PATHS = {
  '/uploads': {
    post: {
      operationId: 'upload',
      summary:
        'Stores a file for a day, for sheet.import or sheet.reimport. If it comes in parts, each further one gives its uploadId, and its size so far as start.',
      parameters: ['name', 'uploadId', 'start'].map(name => ({name, in: 'query', schema: text})),
      requestBody: {required: true, content: {'application/octet-stream': {}}},
      responses: responses('Its id.', json({type: 'object', properties: {uploadId: text}})),
    },
  },
  '/register-files': {
    post: {
      operationId: 'uploadRegister',
      summary:
        "Stores up to 16 MB of a register's file for a day. Further parts give its fileId, and its size so far as start.",
      parameters: ['name', 'fileId', 'start'].map(name => ({name, in: 'query', schema: text})),
      requestBody: {required: true, content: {'application/octet-stream': {}}},
      responses: responses(
        'Its id and size.',
        json({type: 'object', properties: {fileId: text, size: {type: 'integer'}}}),
      ),
    },
  },
  '/sheets/{sheetId}/export': {
    post: {
      operationId: 'export',
      summary: 'Streams a sheet as CSV or XLSX.',
      parameters: [inPath('sheetId')],
      requestBody: {
        required: true,
        ...json(toJsonSchema(ExportRequestSchema, {errorMode: 'ignore', target: 'draft-2020-12'})),
      },
      responses: responses('The file.', {content: {'*/*': {}}}),
    },
  },
  '/sheets/{sheetId}/dossier': {
    post: {
      operationId: 'dossier',
      summary: 'Writes a dossier on each organisation that passes a filter, as PDF, Word or HTML.',
      parameters: [inPath('sheetId')],
      requestBody: {
        required: true,
        ...json(toJsonSchema(DossierRequestSchema, {errorMode: 'ignore', target: 'draft-2020-12'})),
      },
      responses: responses('The file.', {content: {'*/*': {}}}),
    },
  },
  '/digests/{digestId}/{format}': {
    get: {
      operationId: 'digest',
      summary: 'A past digest as docx, md or html.',
      parameters: [inPath('digestId'), inPath('format')],
      responses: responses('The file.', {content: {'*/*': {}}}),
    },
  },
  '/sheets/{sheetId}/published/{fileId}': {
    get: {
      operationId: 'published',
      summary: 'A file that the workflow has published, by its id from workflow.published, or `latest`.',
      parameters: [inPath('sheetId'), inPath('fileId')],
      responses: responses('The file.', {content: {'*/*': {}}}),
    },
  },
  '/receipts/{fireId}/replies/{position}': {
    get: {
      operationId: 'reply',
      summary: "The whole body of one of a receipt's replies, counted from 0.",
      parameters: [inPath('fireId'), inPath('position')],
      responses: responses('The body.', {content: {'text/plain': {}}}),
    },
  },
  '/verbs': {get: {operationId: 'verbs', summary: 'The verbs that this token may call.', responses: RESULT}},
};

export function openApiDocument(publicUrl: string): {paths: Record<string, object>} & Record<string, unknown> {
  const error = {type: 'object', required: ['code', 'message'], properties: {code: text, message: text}};
  return {
    openapi: '3.1.0',
    info: {title: 'Winnow', version: '1'},
    servers: [{url: `${publicUrl}/api/v1`}],
    security: [{token: []}],
    components: {
      securitySchemes: {token: {type: 'http', scheme: 'bearer'}},
      schemas: {Error: {type: 'object', required: ['error'], properties: {error}}},
    },
    paths: Object.fromEntries([
      ...Object.entries(READ_ROUTES).map(([path, verb]) => [
        path.replace(/:(\w+)/g, '{$1}'),
        {get: readOperation(path, describeVerb(verb))},
      ]),
      ...Object.entries(FILE_PATHS),
      ...describeVerbs().map(verb => [`/verbs/${verb.name}`, {post: verbOperation(verb)}]),
    ]),
  };
}
