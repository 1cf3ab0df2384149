import { PermissionFlagsBits as Can } from 'discord.js';
import { ApiError } from './rules.js';

export const userWithId = (id) => ({ id, username: `user${BigInt(id) % 100_000n}` });

/** A server's roles, and who holds them. */
export class Guild {
  ownerId = '1';
  roles = [];
  /** The ids of members who have left. */
  left = [];
  requires2fa = false;
  /** Only those with permission overwrites need to be listed. */
  channels = [];
  /** Members' nicknames, by their ids. */
  nicknames = new Map();
  #held = new Map();

  constructor(id, botId, botPermissions) {
    Object.assign(this, { id, botId });
    this.addRole({ id, position: 0 });
    this.botRole = this.addRole({ position: 5, managed: true, permissions: botPermissions }, botId);
  }

  addRole({ permissions = 0n, ...fields } = {}, ...holders) {
    const role = {
      id: String(700 + this.roles.length),
      position: 1,
      managed: false,
      mentionable: false,
      permissions: String(permissions),
      ...fields,
    };
    this.roles.push(role);
    for (const id of holders) this.#held.set(id, [...this.rolesOf(id), role.id]);
    return role;
  }

  rolesOf = (userId) => this.#held.get(userId) ?? [];
  holdersOf = ({ id }) => [...this.#held.keys()].filter((userId) => this.rolesOf(userId).includes(id));
  toJson = () => ({
    id: this.id,
    owner_id: this.ownerId,
    roles: this.roles,
    mfa_level: Number(this.requires2fa),
  });

  member(id) {
    if (this.left.includes(id)) throw new ApiError(404, 10007, 'Unknown Member');
    return { user: userWithId(id), nick: this.nicknames.get(id) ?? null, roles: this.rolesOf(id) };
  }

  /** As the bot. */
  setRole(userId, roleId, isHeld) {
    const role = this.roles.find(({ id }) => id === roleId);
    if (!role) throw new ApiError(404, 10011, 'Unknown Role');
    if (!(BigInt(this.botRole.permissions) & Can.ManageRoles) || role.position >= this.botRole.position)
      throw new ApiError(403, 50013, 'Missing Permissions');
    if (this.left.includes(userId)) throw new ApiError(404, 10007, 'Unknown Member');
    this.#held.set(userId, [
      ...this.rolesOf(userId).filter((id) => id !== roleId),
      ...(isHeld ? [roleId] : []),
    ]);
  }
}
