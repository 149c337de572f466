export const ROLES = ['viewer', 'editor', 'owner'] as const;
export type Role = (typeof ROLES)[number];

export const hasRole = (role: Role, least: Role): boolean => ROLES.indexOf(role) >= ROLES.indexOf(least);

/** A signed-in person. The server builds this from their credentials; the browser's copy only predicts. */
export type Identity = {userId: string; workspaceId: string; role: Role};
