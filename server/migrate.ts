import {migrate} from './database/migrations.ts';
import {runProcess} from './process.ts';

await runProcess(async settings => {
  for (const name of await migrate(settings.DATABASE_URL)) console.log(`Applied ${name}`);
  return undefined;
});
