/** The stack sets these, so a missing one is a broken deployment, and stops the function at its start. */
export function requiredSetting(name: 'SPELLBRAWL_BUCKET' | 'SPELLBRAWL_PUBLIC_URL'): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set.`);
  return value;
}
