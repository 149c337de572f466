import type {Role} from '../accounts/roles.ts';

export type Via = 'app' | 'cli' | 'rest' | 'mcp' | 'chat' | 'workflow';

/** Who is carrying out a verb. `userId` is null for the command line and for work that runs by itself. */
export type Actor = {
  userId: string | null;
  workspaceId: string;
  role: Role;
  via: Via;
  /** Set when a rule decided, not a person. The audit trail names it. */
  rule?: string;
  /** Set when a language model proposed what the person confirmed. History names it. */
  model?: string;
};
